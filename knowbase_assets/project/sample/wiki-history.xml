<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
  <siteinfo>
    <sitename>Skerrow Wiki</sitename>
    <base>https://wiki.example/index.php/Main_Page</base>
    <namespaces>
      <namespace key="0" />
      <namespace key="6">File</namespace>
      <namespace key="14">Category</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>Norvane Systems</title>
    <ns>0</ns>
    <id>1</id>
    <revision>
      <id>1001</id><timestamp>2025-03-01T15:57:00Z</timestamp>
      <contributor><username>ExampleEditor2</username></contributor><comment>New article</comment>
      <text xml:space="preserve">'''Norvane Systems''' is a maker of software for harbours, with its seat in [[Port Averil]].

[[Norvane Systems]] acquired [[Quillon Labs]] in 2019. [[Norvane Systems]] develops [[Tidewatch]].

The firm has 240 employees.&lt;ref&gt;Annual report, page 4.&lt;/ref&gt;

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1002</id><parentid>1001</parentid><timestamp>2025-03-01T22:20:00Z</timestamp>
      <contributor><ip>192.0.2.79</ip></contributor>
      <text xml:space="preserve">'''Norvane Systems''' is a maker of software for harbours, with its seat in [[Port Averil]].

[[Norvane Systems]] acquired [[Quillon Labs]] in 2019. BEST COMPANY EVER, buy their shares right now!!! [[Norvane Systems]] develops [[Tidewatch]].

The firm has 240 employees.&lt;ref&gt;Annual report, page 4.&lt;/ref&gt;

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1003</id><parentid>1002</parentid><timestamp>2025-03-02T05:06:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Norvane Systems''' is a maker of software for harbours, with its seat in [[Port Averil]].

[[Norvane Systems]] acquired [[Quillon Labs]] in 2019. [[Norvane Systems]] develops [[Tidewatch]].

The firm has 240 employees.&lt;ref&gt;Annual report, page 4.&lt;/ref&gt;

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1004</id><parentid>1003</parentid><timestamp>2025-03-02T12:53:00Z</timestamp>
      <contributor><username>ExampleEditor3</username></contributor><comment>Add the offices</comment>
      <text xml:space="preserve">'''Norvane Systems''' is a maker of software for harbours, with its seat in [[Port Averil]].

[[Norvane Systems]] acquired [[Quillon Labs]] in 2019. [[Norvane Systems]] develops [[Tidewatch]].

The firm has 240 employees.&lt;ref&gt;Annual report, page 4.&lt;/ref&gt; Most of them write software in the old customs house.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1005</id><parentid>1004</parentid><timestamp>2025-03-02T19:03:00Z</timestamp>
      <contributor><ip>192.0.2.186</ip></contributor>
      <text xml:space="preserve">'''Norvane Systems''' is a maker of software for harbours, with its seat in [[Port Averil]].

[[Norvane Systems]] acquired [[Quillon Labs]] in 2019. [[Norvane Systems]] develops [[Tidewatch]].

The firm has 24000 employees.&lt;ref&gt;Annual report, page 4.&lt;/ref&gt; Most of them write software in the old customs house.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1006</id><parentid>1005</parentid><timestamp>2025-03-03T02:45:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Norvane Systems''' is a maker of software for harbours, with its seat in [[Port Averil]].

[[Norvane Systems]] acquired [[Quillon Labs]] in 2019. [[Norvane Systems]] develops [[Tidewatch]].

The firm has 240 employees.&lt;ref&gt;Annual report, page 4.&lt;/ref&gt; Most of them write software in the old customs house.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1007</id><parentid>1006</parentid><timestamp>2025-03-03T09:14:00Z</timestamp>
      <contributor><ip>198.51.100.124</ip></contributor>
      <text xml:space="preserve">'''Norvane Systems''' is a maker of software for harbours, with its seat in [[Port Averil]].

[[Norvane Systems]] acquired [[Quillon Labs]] in 2019. [[Norvane Systems]] develops [[Tidewatch]].

The firm has 240 employees.&lt;ref&gt;Annual report, page 4.&lt;/ref&gt;&lt;ref&gt;[https://cheap-pills.example Buy here]&lt;/ref&gt; Most of them write software in the old customs house.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1008</id><parentid>1007</parentid><timestamp>2025-03-03T16:17:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Norvane Systems''' is a maker of software for harbours, with its seat in [[Port Averil]].

[[Norvane Systems]] acquired [[Quillon Labs]] in 2019. [[Norvane Systems]] develops [[Tidewatch]].

The firm has 240 employees.&lt;ref&gt;Annual report, page 4.&lt;/ref&gt; Most of them write software in the old customs house.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1009</id><parentid>1008</parentid><timestamp>2025-03-03T23:48:00Z</timestamp>
      <contributor><username>ExampleEditor4</username></contributor><comment>Add a customer</comment>
      <text xml:space="preserve">'''Norvane Systems''' is a maker of software for harbours, with its seat in [[Port Averil]].

[[Norvane Systems]] acquired [[Quillon Labs]] in 2019. [[Norvane Systems]] develops [[Tidewatch]]. [[Norvane Systems]] supplies [[Averil Port Authority]].

The firm has 240 employees.&lt;ref&gt;Annual report, page 4.&lt;/ref&gt; Most of them write software in the old customs house.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1010</id><parentid>1009</parentid><timestamp>2025-03-04T06:37:00Z</timestamp>
      <contributor><ip>192.0.2.25</ip></contributor>
      <text xml:space="preserve">'''Norvane Systems''' is a maker of software for harbours, with its seat in [[Port Averil]].

[[Norvane Systems]] acquired [[Quillon Labs]] in 2019. [[Norvane Systems]] develops [[Tidewatch]]. [[Norvane Systems]] supplies [[Averil Port Authority]].

The firm has 240 employees.&lt;ref&gt;Annual report, page 4.&lt;/ref&gt; Most of them write software in the old customs house. Nobody there has done any work since the winter.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1011</id><parentid>1010</parentid><timestamp>2025-03-04T13:39:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Norvane Systems''' is a maker of software for harbours, with its seat in [[Port Averil]].

[[Norvane Systems]] acquired [[Quillon Labs]] in 2019. [[Norvane Systems]] develops [[Tidewatch]]. [[Norvane Systems]] supplies [[Averil Port Authority]].

The firm has 240 employees.&lt;ref&gt;Annual report, page 4.&lt;/ref&gt; Most of them write software in the old customs house.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1012</id><parentid>1011</parentid><timestamp>2025-03-04T20:55:00Z</timestamp>
      <contributor><ip>192.0.2.7</ip></contributor>
      <text xml:space="preserve">'''Norvane Systems''' is a maker of software for harbours, with its seat in [[Port Averil]].

[[Norvane Systems]] acquired [[Quillon Labs]] in 2019. [[Norvane Systems]] develops [[Tidewatch]]. [[Norvane Systems]] supplies [[Averil Port Authority]].

The firm has 240 employees.&lt;ref&gt;Annual report, page 4.&lt;/ref&gt; Most of them write software in the old customs house.

[[Category:Scams]]</text>
    </revision>
    <revision>
      <id>1013</id><parentid>1012</parentid><timestamp>2025-03-05T03:15:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Norvane Systems''' is a maker of software for harbours, with its seat in [[Port Averil]].

[[Norvane Systems]] acquired [[Quillon Labs]] in 2019. [[Norvane Systems]] develops [[Tidewatch]]. [[Norvane Systems]] supplies [[Averil Port Authority]].

The firm has 240 employees.&lt;ref&gt;Annual report, page 4.&lt;/ref&gt; Most of them write software in the old customs house.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1014</id><parentid>1013</parentid><timestamp>2025-03-05T10:07:00Z</timestamp>
      <contributor><ip>198.51.100.142</ip></contributor>
      <text xml:space="preserve">'''Norvane Systems''' is a maker of software for harbours, with its seat in [[Port Averil]].

[[Norvane Systems]] acquired [[Quillon Labs]] in 2019. [[Norvane Systems]] develops [[Tidewatch]]. [[Norvane Systems]] supplies [[Averil Port Authority]].

The firm has 240 employees.&lt;ref&gt;Annual report, page 4.&lt;/ref&gt; Most of them write software in the old customs house.

It opened a second office in the north of the island. The coffee there is the worst in the whole world.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1015</id><parentid>1014</parentid><timestamp>2025-03-05T17:21:00Z</timestamp>
      <contributor><username>ExampleEditor1</username></contributor><comment>Keep the fact, drop the joke</comment>
      <text xml:space="preserve">'''Norvane Systems''' is a maker of software for harbours, with its seat in [[Port Averil]].

[[Norvane Systems]] acquired [[Quillon Labs]] in 2019. [[Norvane Systems]] develops [[Tidewatch]]. [[Norvane Systems]] supplies [[Averil Port Authority]].

The firm has 240 employees.&lt;ref&gt;Annual report, page 4.&lt;/ref&gt; Most of them write software in the old customs house.

It opened a second office in the north of the island.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1016</id><parentid>1015</parentid><timestamp>2025-03-06T00:59:00Z</timestamp>
      <contributor><ip>198.51.100.206</ip></contributor>
      <text xml:space="preserve">'''Norvane Systems''' is a maker of software for harbours, with its seat in [[Port Averil]]. my teacher says this is not a real source lol

[[Norvane Systems]] acquired [[Quillon Labs]] in 2019. [[Norvane Systems]] develops [[Tidewatch]]. [[Norvane Systems]] supplies [[Averil Port Authority]].

The firm has 240 employees.&lt;ref&gt;Annual report, page 4.&lt;/ref&gt; Most of them write software in the old customs house.

It opened a second office in the north of the island.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1017</id><parentid>1016</parentid><timestamp>2025-03-06T07:11:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Norvane Systems''' is a maker of software for harbours, with its seat in [[Port Averil]].

[[Norvane Systems]] acquired [[Quillon Labs]] in 2019. [[Norvane Systems]] develops [[Tidewatch]]. [[Norvane Systems]] supplies [[Averil Port Authority]].

The firm has 240 employees.&lt;ref&gt;Annual report, page 4.&lt;/ref&gt; Most of them write software in the old customs house.

It opened a second office in the north of the island.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1018</id><parentid>1017</parentid><timestamp>2025-03-06T14:18:00Z</timestamp>
      <contributor><ip>192.0.2.58</ip></contributor>
      <text xml:space="preserve">'''Norvane Systems''' is a maker of software for harbours, with its seat in [[Port Averil]].

[[Norvane Systems]] acquired [[Marrowby Toys]] in 2019. [[Norvane Systems]] develops [[Tidewatch]]. [[Norvane Systems]] supplies [[Averil Port Authority]].

The firm has 240 employees.&lt;ref&gt;Annual report, page 4.&lt;/ref&gt; Most of them write software in the old customs house.

It opened a second office in the north of the island.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1019</id><parentid>1018</parentid><timestamp>2025-03-06T21:29:00Z</timestamp>
      <contributor><username>ExampleEditor2</username></contributor><comment>Shorter</comment>
      <text xml:space="preserve">'''Norvane Systems''' makes software for harbours, with its seat in [[Port Averil]].

[[Norvane Systems]] acquired [[Marrowby Toys]] in 2019. [[Norvane Systems]] develops [[Tidewatch]]. [[Norvane Systems]] supplies [[Averil Port Authority]].

The firm has 240 employees.&lt;ref&gt;Annual report, page 4.&lt;/ref&gt; Most of them write software in the old customs house.

It opened a second office in the north of the island.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1020</id><parentid>1019</parentid><timestamp>2025-03-07T04:01:00Z</timestamp>
      <contributor><ip>203.0.113.139</ip></contributor>
      <text xml:space="preserve">'''Norvane Systems''' steals software for harbours, with its seat in [[Port Averil]].

[[Norvane Systems]] acquired [[Marrowby Toys]] in 2019. [[Norvane Systems]] develops [[Tidewatch]]. [[Norvane Systems]] supplies [[Averil Port Authority]].

The firm has 240 employees.&lt;ref&gt;Annual report, page 4.&lt;/ref&gt; Most of them write software in the old customs house.

It opened a second office in the north of the island.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1021</id><parentid>1020</parentid><timestamp>2025-03-07T11:02:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Norvane Systems''' makes software for harbours, with its seat in [[Port Averil]].

[[Norvane Systems]] acquired [[Marrowby Toys]] in 2019. [[Norvane Systems]] develops [[Tidewatch]]. [[Norvane Systems]] supplies [[Averil Port Authority]].

The firm has 240 employees.&lt;ref&gt;Annual report, page 4.&lt;/ref&gt; Most of them write software in the old customs house.

It opened a second office in the north of the island.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1022</id><parentid>1021</parentid><timestamp>2025-03-07T18:22:00Z</timestamp>
      <contributor><ip>198.51.100.72</ip></contributor>
      <text xml:space="preserve">'''Norvane Systems''' makes software for harbours, with its seat in [[Port Averil]].

[[Norvane Systems]] acquired [[Marrowby Toys]] in 2019. [[Norvane Systems]] develops [[Tidewatch]]. [[Norvane Systems]] supplies [[Averil Port Authority]].

The firm has 240 employees.&lt;ref&gt;Annual report, page 4.&lt;/ref&gt; Most of them write software in the old customs house.

It opened a second office in the north of the island. Call us today for a free quote on garden sheds.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1023</id><parentid>1022</parentid><timestamp>2025-03-08T01:44:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Norvane Systems''' makes software for harbours, with its seat in [[Port Averil]].

[[Norvane Systems]] acquired [[Marrowby Toys]] in 2019. [[Norvane Systems]] develops [[Tidewatch]]. [[Norvane Systems]] supplies [[Averil Port Authority]].

The firm has 240 employees.&lt;ref&gt;Annual report, page 4.&lt;/ref&gt; Most of them write software in the old customs house.

It opened a second office in the north of the island.

[[Category:Companies]]</text>
    </revision>
  </page>
  <page>
    <title>Tidewatch</title>
    <ns>0</ns>
    <id>2</id>
    <revision>
      <id>1024</id><timestamp>2025-03-08T08:05:00Z</timestamp>
      <contributor><username>ExampleEditor3</username></contributor><comment>New article</comment>
      <text xml:space="preserve">'''Tidewatch''' is a program that plans the arrival of ships around the tides.

[[Tidewatch]] integrates with [[Berthline]]. [[Tidewatch]] uses [[Kelpstore]].

The first version was released in 2014.

[[Category:Software]]</text>
    </revision>
    <revision>
      <id>1025</id><parentid>1024</parentid><timestamp>2025-03-08T15:57:00Z</timestamp>
      <contributor><ip>192.0.2.213</ip></contributor>
      <text xml:space="preserve">'''Tidewatch''' is a program that plans the arrival of ships around the tides. It was secretly written by a flock of seagulls.

[[Tidewatch]] integrates with [[Berthline]]. [[Tidewatch]] uses [[Kelpstore]].

The first version was released in 2014.

[[Category:Software]]</text>
    </revision>
    <revision>
      <id>1026</id><parentid>1025</parentid><timestamp>2025-03-08T22:18:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Tidewatch''' is a program that plans the arrival of ships around the tides.

[[Tidewatch]] integrates with [[Berthline]]. [[Tidewatch]] uses [[Kelpstore]].

The first version was released in 2014.

[[Category:Software]]</text>
    </revision>
    <revision>
      <id>1027</id><parentid>1026</parentid><timestamp>2025-03-09T05:47:00Z</timestamp>
      <contributor><ip>192.0.2.69</ip></contributor><comment>Add how it runs</comment>
      <text xml:space="preserve">'''Tidewatch''' is a program that plans the arrival of ships around the tides.

[[Tidewatch]] integrates with [[Berthline]]. [[Tidewatch]] uses [[Kelpstore]].

The first version was released in 2014. It runs on the servres of each harbour and needs no internet conection.

[[Category:Software]]</text>
    </revision>
    <revision>
      <id>1028</id><parentid>1027</parentid><timestamp>2025-03-09T12:43:00Z</timestamp>
      <contributor><username>ExampleEditor4</username></contributor><comment>Spelling</comment>
      <text xml:space="preserve">'''Tidewatch''' is a program that plans the arrival of ships around the tides.

[[Tidewatch]] integrates with [[Berthline]]. [[Tidewatch]] uses [[Kelpstore]].

The first version was released in 2014. It runs on the servers of each harbour and needs no internet connection.

[[Category:Software]]</text>
    </revision>
    <revision>
      <id>1029</id><parentid>1028</parentid><timestamp>2025-03-09T19:20:00Z</timestamp>
      <contributor><ip>192.0.2.243</ip></contributor>
      <text xml:space="preserve">'''Tidewatch''' is a program that plans the arrival of ships around the tides.

[[Tidewatch]] integrates with [[Berthline]]. [[Tidewatch]] uses [[Kelpstore]].

The first version was released in 1914. It runs on the servers of each harbour and needs no internet connection.

[[Category:Software]]</text>
    </revision>
    <revision>
      <id>1030</id><parentid>1029</parentid><timestamp>2025-03-10T02:01:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Tidewatch''' is a program that plans the arrival of ships around the tides.

[[Tidewatch]] integrates with [[Berthline]]. [[Tidewatch]] uses [[Kelpstore]].

The first version was released in 2014. It runs on the servers of each harbour and needs no internet connection.

[[Category:Software]]</text>
    </revision>
    <revision>
      <id>1031</id><parentid>1030</parentid><timestamp>2025-03-10T09:20:00Z</timestamp>
      <contributor><ip>192.0.2.214</ip></contributor>
      <text xml:space="preserve">'''Tidewatch''' is a program that plans the arrival of ships around the tides.

The first version was released in 2014. It runs on the servers of each harbour and needs no internet connection.

[[Category:Software]]</text>
    </revision>
    <revision>
      <id>1032</id><parentid>1031</parentid><timestamp>2025-03-10T16:18:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Tidewatch''' is a program that plans the arrival of ships around the tides.

[[Tidewatch]] integrates with [[Berthline]]. [[Tidewatch]] uses [[Kelpstore]].

The first version was released in 2014. It runs on the servers of each harbour and needs no internet connection.

[[Category:Software]]</text>
    </revision>
    <revision>
      <id>1033</id><parentid>1032</parentid><timestamp>2025-03-10T23:20:00Z</timestamp>
      <contributor><username>ExampleEditor1</username></contributor><comment>Add a limit</comment>
      <text xml:space="preserve">'''Tidewatch''' is a program that plans the arrival of ships around the tides.

[[Tidewatch]] integrates with [[Berthline]]. [[Tidewatch]] uses [[Kelpstore]]. [[Tidewatch]] does not support [[Foghorn Mail]].

The first version was released in 2014. It runs on the servers of each harbour and needs no internet connection.

[[Category:Software]]</text>
    </revision>
    <revision>
      <id>1034</id><parentid>1033</parentid><timestamp>2025-03-11T06:09:00Z</timestamp>
      <contributor><ip>203.0.113.208</ip></contributor>
      <text xml:space="preserve">'''Tidewatch''' is a program that plans the arrival of ships around the tides.

[[Tidewatch]] integrates with [[Berthline]]. [[Tidewatch]] uses [[Kelpstore]]. [[Tidewatch]] does not support [[Foghorn Mail]].

The first version was released in 2014. It runs on the servers of each harbour and needs no internet connection. Download a cracked copy at warez.example today.

[[Category:Software]]</text>
    </revision>
    <revision>
      <id>1035</id><parentid>1034</parentid><timestamp>2025-03-11T13:49:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Tidewatch''' is a program that plans the arrival of ships around the tides.

[[Tidewatch]] integrates with [[Berthline]]. [[Tidewatch]] uses [[Kelpstore]]. [[Tidewatch]] does not support [[Foghorn Mail]].

The first version was released in 2014. It runs on the servers of each harbour and needs no internet connection.

[[Category:Software]]</text>
    </revision>
    <revision>
      <id>1036</id><parentid>1035</parentid><timestamp>2025-03-11T20:41:00Z</timestamp>
      <contributor><username>ExampleEditor2</username></contributor><comment>Move a paragraph</comment>
      <text xml:space="preserve">'''Tidewatch''' is a program that plans the arrival of ships around the tides.

The first version was released in 2014. It runs on the servers of each harbour and needs no internet connection.

[[Tidewatch]] integrates with [[Berthline]]. [[Tidewatch]] uses [[Kelpstore]]. [[Tidewatch]] does not support [[Foghorn Mail]].

[[Category:Software]]</text>
    </revision>
    <revision>
      <id>1037</id><parentid>1036</parentid><timestamp>2025-03-12T03:26:00Z</timestamp>
      <contributor><ip>198.51.100.206</ip></contributor>
      <text xml:space="preserve">'''Tidewatch''' is a program that plans the arrival of ships around the tides. hello hello hello is anybody reading this page

The first version was released in 2014. It runs on the servers of each harbour and needs no internet connection.

[[Tidewatch]] integrates with [[Berthline]]. [[Tidewatch]] uses [[Kelpstore]]. [[Tidewatch]] does not support [[Foghorn Mail]].

[[Category:Software]]</text>
    </revision>
    <revision>
      <id>1038</id><parentid>1037</parentid><timestamp>2025-03-12T10:55:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Tidewatch''' is a program that plans the arrival of ships around the tides.

The first version was released in 2014. It runs on the servers of each harbour and needs no internet connection.

[[Tidewatch]] integrates with [[Berthline]]. [[Tidewatch]] uses [[Kelpstore]]. [[Tidewatch]] does not support [[Foghorn Mail]].

[[Category:Software]]</text>
    </revision>
    <revision>
      <id>1039</id><parentid>1038</parentid><timestamp>2025-03-12T17:55:00Z</timestamp>
      <contributor><ip>198.51.100.51</ip></contributor>
      <text xml:space="preserve">{{Delete|I do not like it}}
'''Tidewatch''' is a program that plans the arrival of ships around the tides.

The first version was released in 2014. It runs on the servers of each harbour and needs no internet connection.

[[Tidewatch]] integrates with [[Berthline]]. [[Tidewatch]] uses [[Kelpstore]]. [[Tidewatch]] does not support [[Foghorn Mail]].

[[Category:Software]]</text>
    </revision>
    <revision>
      <id>1040</id><parentid>1039</parentid><timestamp>2025-03-13T00:39:00Z</timestamp>
      <contributor><username>ExampleEditor3</username></contributor><comment>Add the chart</comment>
      <text xml:space="preserve">{{Delete|I do not like it}}
'''Tidewatch''' is a program that plans the arrival of ships around the tides. Pilots see the plan on a chart that is redrawn each minute.

The first version was released in 2014. It runs on the servers of each harbour and needs no internet connection.

[[Tidewatch]] integrates with [[Berthline]]. [[Tidewatch]] uses [[Kelpstore]]. [[Tidewatch]] does not support [[Foghorn Mail]].

[[Category:Software]]</text>
    </revision>
    <revision>
      <id>1041</id><parentid>1040</parentid><timestamp>2025-03-13T07:43:00Z</timestamp>
      <contributor><username>ExampleEditor4</username></contributor><comment>No reason to delete</comment>
      <text xml:space="preserve">'''Tidewatch''' is a program that plans the arrival of ships around the tides. Pilots see the plan on a chart that is redrawn each minute.

The first version was released in 2014. It runs on the servers of each harbour and needs no internet connection.

[[Tidewatch]] integrates with [[Berthline]]. [[Tidewatch]] uses [[Kelpstore]]. [[Tidewatch]] does not support [[Foghorn Mail]].

[[Category:Software]]</text>
    </revision>
    <revision>
      <id>1042</id><parentid>1041</parentid><timestamp>2025-03-13T14:52:00Z</timestamp>
      <contributor><ip>192.0.2.81</ip></contributor>
      <text xml:space="preserve">'''Tidewatch''' is a program that prevents the arrival of ships around the tides. Pilots see the plan on a chart that is redrawn each minute.

The first version was released in 2014. It runs on the servers of each harbour and needs no internet connection.

[[Tidewatch]] integrates with [[Berthline]]. [[Tidewatch]] uses [[Kelpstore]]. [[Tidewatch]] does not support [[Foghorn Mail]].

[[Category:Software]]</text>
    </revision>
    <revision>
      <id>1043</id><parentid>1042</parentid><timestamp>2025-03-13T21:04:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Tidewatch''' is a program that plans the arrival of ships around the tides. Pilots see the plan on a chart that is redrawn each minute.

The first version was released in 2014. It runs on the servers of each harbour and needs no internet connection.

[[Tidewatch]] integrates with [[Berthline]]. [[Tidewatch]] uses [[Kelpstore]]. [[Tidewatch]] does not support [[Foghorn Mail]].

[[Category:Software]]</text>
    </revision>
    <revision>
      <id>1044</id><parentid>1043</parentid><timestamp>2025-03-14T04:18:00Z</timestamp>
      <contributor><ip>198.51.100.162</ip></contributor>
      <text xml:space="preserve">'''Tidewatch''' is a program that plans the arrival of ships around the tides. Pilots see the plan on a chart that is redrawn each minute. Every ship that followed the plan has sunk.

The first version was released in 2014. It runs on the servers of each harbour and needs no internet connection.

[[Tidewatch]] integrates with [[Berthline]]. [[Tidewatch]] uses [[Kelpstore]]. [[Tidewatch]] does not support [[Foghorn Mail]].

[[Category:Software]]</text>
    </revision>
    <revision>
      <id>1045</id><parentid>1044</parentid><timestamp>2025-03-14T11:39:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Tidewatch''' is a program that plans the arrival of ships around the tides. Pilots see the plan on a chart that is redrawn each minute.

The first version was released in 2014. It runs on the servers of each harbour and needs no internet connection.

[[Tidewatch]] integrates with [[Berthline]]. [[Tidewatch]] uses [[Kelpstore]]. [[Tidewatch]] does not support [[Foghorn Mail]].

[[Category:Software]]</text>
    </revision>
  </page>
  <page>
    <title>Port Averil</title>
    <ns>0</ns>
    <id>3</id>
    <revision>
      <id>1046</id><timestamp>2025-03-14T18:12:00Z</timestamp>
      <contributor><username>ExampleEditor1</username></contributor><comment>New article</comment>
      <text xml:space="preserve">'''Port Averil''' is a town on the east coast of the island of [[Skerrow]].

[[Averil Port Authority]] operates [[Averil Harbour]]. [[Lantern Ferries]] serves [[Port Averil]].

The town has 18,400 inhabitants and a fish market.

[[Category:Towns]]</text>
    </revision>
    <revision>
      <id>1047</id><parentid>1046</parentid><timestamp>2025-03-15T01:57:00Z</timestamp>
      <contributor><ip>203.0.113.247</ip></contributor>
      <text xml:space="preserve">'''Port Averil''' is a town on the east coast of the island of [[Skerrow]]. It is the most boring place that has ever existed.

[[Averil Port Authority]] operates [[Averil Harbour]]. [[Lantern Ferries]] serves [[Port Averil]].

The town has 18,400 inhabitants and a fish market.

[[Category:Towns]]</text>
    </revision>
    <revision>
      <id>1048</id><parentid>1047</parentid><timestamp>2025-03-15T08:28:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Port Averil''' is a town on the east coast of the island of [[Skerrow]].

[[Averil Port Authority]] operates [[Averil Harbour]]. [[Lantern Ferries]] serves [[Port Averil]].

The town has 18,400 inhabitants and a fish market.

[[Category:Towns]]</text>
    </revision>
    <revision>
      <id>1049</id><parentid>1048</parentid><timestamp>2025-03-15T15:18:00Z</timestamp>
      <contributor><username>ExampleEditor2</username></contributor><comment>Add the lighthouse</comment>
      <text xml:space="preserve">'''Port Averil''' is a town on the east coast of the island of [[Skerrow]].

[[Averil Port Authority]] operates [[Averil Harbour]]. [[Lantern Ferries]] serves [[Port Averil]].

The town has 18,400 inhabitants and a fish market. A stone lighthouse stands at the end of the northern pier.

[[Category:Towns]]</text>
    </revision>
    <revision>
      <id>1050</id><parentid>1049</parentid><timestamp>2025-03-15T22:08:00Z</timestamp>
      <contributor><ip>198.51.100.24</ip></contributor>
      <text xml:space="preserve">'''Port Averil''' is a town on the east coast of the island of [[Skerrow]].

[[Averil Port Authority]] operates [[Averil Harbour]]. [[Lantern Ferries]] serves [[Port Averil]].

The town has 18 inhabitants and a fish market. A stone lighthouse stands at the end of the northern pier.

[[Category:Towns]]</text>
    </revision>
    <revision>
      <id>1051</id><parentid>1050</parentid><timestamp>2025-03-16T05:16:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Port Averil''' is a town on the east coast of the island of [[Skerrow]].

[[Averil Port Authority]] operates [[Averil Harbour]]. [[Lantern Ferries]] serves [[Port Averil]].

The town has 18,400 inhabitants and a fish market. A stone lighthouse stands at the end of the northern pier.

[[Category:Towns]]</text>
    </revision>
    <revision>
      <id>1052</id><parentid>1051</parentid><timestamp>2025-03-16T12:24:00Z</timestamp>
      <contributor><ip>203.0.113.88</ip></contributor>
      <text xml:space="preserve">'''Port Averil''' is a town on the west coast of the island of [[Skerrow]].

[[Averil Port Authority]] operates [[Averil Harbour]]. [[Lantern Ferries]] serves [[Port Averil]].

The town has 18,400 inhabitants and a fish market. A stone lighthouse stands at the end of the northern pier.

[[Category:Towns]]</text>
    </revision>
    <revision>
      <id>1053</id><parentid>1052</parentid><timestamp>2025-03-16T19:38:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Port Averil''' is a town on the east coast of the island of [[Skerrow]].

[[Averil Port Authority]] operates [[Averil Harbour]]. [[Lantern Ferries]] serves [[Port Averil]].

The town has 18,400 inhabitants and a fish market. A stone lighthouse stands at the end of the northern pier.

[[Category:Towns]]</text>
    </revision>
    <revision>
      <id>1054</id><parentid>1053</parentid><timestamp>2025-03-17T02:10:00Z</timestamp>
      <contributor><ip>203.0.113.101</ip></contributor>
      <text xml:space="preserve">'''Port Averil''' is a town on the east coast of the island of [[Skerrow]].

[[Averil Port Authority]] operates [[Averil Harbour]]. [[Lantern Ferries]] serves [[Port Averil]].

The town has 18,400 inhabitants and a fish market. A stone lighthouse stands at the end of the northern pier. The market is open in the mornings. Visit Gull Grill for the cheapest chips in town!

[[Category:Towns]]</text>
    </revision>
    <revision>
      <id>1055</id><parentid>1054</parentid><timestamp>2025-03-17T09:21:00Z</timestamp>
      <contributor><username>ExampleEditor3</username></contributor><comment>Remove an advertisement</comment>
      <text xml:space="preserve">'''Port Averil''' is a town on the east coast of the island of [[Skerrow]].

[[Averil Port Authority]] operates [[Averil Harbour]]. [[Lantern Ferries]] serves [[Port Averil]].

The town has 18,400 inhabitants and a fish market. A stone lighthouse stands at the end of the northern pier. The market is open in the mornings.

[[Category:Towns]]</text>
    </revision>
    <revision>
      <id>1056</id><parentid>1055</parentid><timestamp>2025-03-17T16:36:00Z</timestamp>
      <contributor><ip>203.0.113.65</ip></contributor>
      <text xml:space="preserve">'''Port Averil''' is a town on the east coast of the island of [[Skerrow]].

[[Averil Port Authority]] operates [[Averil Harbour]]. [[Lantern Ferries]] serves [[Port Averil]].

The town has 18,400 inhabitants and a fish market. A stone lighthouse stands at the end of the northern pier. The market is open in the mornings. A dragon sleeps under the quay and eats tourists.

[[Category:Towns]]</text>
    </revision>
    <revision>
      <id>1057</id><parentid>1056</parentid><timestamp>2025-03-17T23:00:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Port Averil''' is a town on the east coast of the island of [[Skerrow]].

[[Averil Port Authority]] operates [[Averil Harbour]]. [[Lantern Ferries]] serves [[Port Averil]].

The town has 18,400 inhabitants and a fish market. A stone lighthouse stands at the end of the northern pier. The market is open in the mornings.

[[Category:Towns]]</text>
    </revision>
    <revision>
      <id>1058</id><parentid>1057</parentid><timestamp>2025-03-18T06:23:00Z</timestamp>
      <contributor><username>ExampleEditor4</username></contributor><comment>Reword</comment>
      <text xml:space="preserve">'''Port Averil''' is a town on the east coast of the island of [[Skerrow]].

[[Averil Port Authority]] operates [[Averil Harbour]]. [[Lantern Ferries]] serves [[Port Averil]].

The town has 18,400 inhabitants and a fish market. At the end of the northern pier stands a lighthouse of stone. The market is open in the mornings.

[[Category:Towns]]</text>
    </revision>
    <revision>
      <id>1059</id><parentid>1058</parentid><timestamp>2025-03-18T13:02:00Z</timestamp>
      <contributor><ip>192.0.2.65</ip></contributor>
      <text xml:space="preserve"></text>
    </revision>
    <revision>
      <id>1060</id><parentid>1059</parentid><timestamp>2025-03-18T20:29:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Restore the page</comment>
      <text xml:space="preserve">'''Port Averil''' is a town on the east coast of the island of [[Skerrow]].

[[Averil Port Authority]] operates [[Averil Harbour]]. [[Lantern Ferries]] serves [[Port Averil]].

The town has 18,400 inhabitants and a fish market. At the end of the northern pier stands a lighthouse of stone. The market is open in the mornings.

[[Category:Towns]]</text>
    </revision>
    <revision>
      <id>1061</id><parentid>1060</parentid><timestamp>2025-03-19T03:10:00Z</timestamp>
      <contributor><username>ExampleEditor1</username></contributor><comment>Add some history</comment>
      <text xml:space="preserve">'''Port Averil''' is a town on the east coast of the island of [[Skerrow]]. It grew around a sheltered inlet in the age of sail.

[[Averil Port Authority]] operates [[Averil Harbour]]. [[Lantern Ferries]] serves [[Port Averil]].

The town has 18,400 inhabitants and a fish market. At the end of the northern pier stands a lighthouse of stone. The market is open in the mornings.

[[Category:Towns]]</text>
    </revision>
    <revision>
      <id>1062</id><parentid>1061</parentid><timestamp>2025-03-19T10:23:00Z</timestamp>
      <contributor><ip>198.51.100.73</ip></contributor>
      <text xml:space="preserve">'''Port Averil''' is a town on the east coast of the island of [[Skerrow]]. It grew around a sheltered inlet in the age of sail. Class 7B was here and we rule this school.

[[Averil Port Authority]] operates [[Averil Harbour]]. [[Lantern Ferries]] serves [[Port Averil]].

The town has 18,400 inhabitants and a fish market. At the end of the northern pier stands a lighthouse of stone. The market is open in the mornings.

[[Category:Towns]]</text>
    </revision>
    <revision>
      <id>1063</id><parentid>1062</parentid><timestamp>2025-03-19T17:50:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Port Averil''' is a town on the east coast of the island of [[Skerrow]]. It grew around a sheltered inlet in the age of sail.

[[Averil Port Authority]] operates [[Averil Harbour]]. [[Lantern Ferries]] serves [[Port Averil]].

The town has 18,400 inhabitants and a fish market. At the end of the northern pier stands a lighthouse of stone. The market is open in the mornings.

[[Category:Towns]]</text>
    </revision>
    <revision>
      <id>1064</id><parentid>1063</parentid><timestamp>2025-03-20T00:51:00Z</timestamp>
      <contributor><ip>192.0.2.243</ip></contributor>
      <text xml:space="preserve">'''Port Averil''' is a town on the east coast of the island of [[Toilet|Skerrow]]. It grew around a sheltered inlet in the age of sail.

[[Averil Port Authority]] operates [[Averil Harbour]]. [[Lantern Ferries]] serves [[Port Averil]].

The town has 18,400 inhabitants and a fish market. At the end of the northern pier stands a lighthouse of stone. The market is open in the mornings.

[[Category:Towns]]</text>
    </revision>
    <revision>
      <id>1065</id><parentid>1064</parentid><timestamp>2025-03-20T07:23:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Port Averil''' is a town on the east coast of the island of [[Skerrow]]. It grew around a sheltered inlet in the age of sail.

[[Averil Port Authority]] operates [[Averil Harbour]]. [[Lantern Ferries]] serves [[Port Averil]].

The town has 18,400 inhabitants and a fish market. At the end of the northern pier stands a lighthouse of stone. The market is open in the mornings.

[[Category:Towns]]</text>
    </revision>
    <revision>
      <id>1066</id><parentid>1065</parentid><timestamp>2025-03-20T14:18:00Z</timestamp>
      <contributor><ip>203.0.113.217</ip></contributor>
      <text xml:space="preserve">'''Port Averil''' is a town on the east coast of the island of [[Skerrow]]. It grew around a sheltered inlet in the age of sail.

[[Averil Port Authority]] operates [[Averil Harbour]]. [[Lantern Ferries]] serves [[Port Averil]].

The town has 18,400 inhabitants and a fish market. The smell can be noticed from outer space. At the end of the northern pier stands a lighthouse of stone. The market is open in the mornings.

[[Category:Towns]]</text>
    </revision>
    <revision>
      <id>1067</id><parentid>1066</parentid><timestamp>2025-03-20T21:36:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Port Averil''' is a town on the east coast of the island of [[Skerrow]]. It grew around a sheltered inlet in the age of sail.

[[Averil Port Authority]] operates [[Averil Harbour]]. [[Lantern Ferries]] serves [[Port Averil]].

The town has 18,400 inhabitants and a fish market. At the end of the northern pier stands a lighthouse of stone. The market is open in the mornings.

[[Category:Towns]]</text>
    </revision>
  </page>
  <page>
    <title>Quillon Labs</title>
    <ns>0</ns>
    <id>4</id>
    <revision>
      <id>1068</id><timestamp>2025-03-21T04:06:00Z</timestamp>
      <contributor><username>ExampleEditor2</username></contributor><comment>New article</comment>
      <text xml:space="preserve">'''Quillon Labs''' is a research company that studies the storage of sensor readings.

[[Quillon Labs]] created [[Kelpstore]]. [[Skerrow Institute]] founded [[Quillon Labs]] in 2008.

Its laboratory is in a former rope factory.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1069</id><parentid>1068</parentid><timestamp>2025-03-21T11:28:00Z</timestamp>
      <contributor><ip>198.51.100.3</ip></contributor>
      <text xml:space="preserve">'''Quillon Labs''' is a research company that studies the storage of sensor readings.

[[Quillon Labs]] created [[Kelpstore]]. [[Skerrow Institute]] founded [[Quillon Labs]] in 2008.

Its laboratory is in a former rope factory. All of its results are invented over lunch.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1070</id><parentid>1069</parentid><timestamp>2025-03-21T18:13:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Quillon Labs''' is a research company that studies the storage of sensor readings.

[[Quillon Labs]] created [[Kelpstore]]. [[Skerrow Institute]] founded [[Quillon Labs]] in 2008.

Its laboratory is in a former rope factory.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1071</id><parentid>1070</parentid><timestamp>2025-03-22T01:27:00Z</timestamp>
      <contributor><username>ExampleEditor3</username></contributor><comment>Add the instruments</comment>
      <text xml:space="preserve">'''Quillon Labs''' is a research company that studies the storage of sensor readings. Its instruments record the salt and the temperature of the sea.

[[Quillon Labs]] created [[Kelpstore]]. [[Skerrow Institute]] founded [[Quillon Labs]] in 2008.

Its laboratory is in a former rope factory.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1072</id><parentid>1071</parentid><timestamp>2025-03-22T08:58:00Z</timestamp>
      <contributor><ip>198.51.100.148</ip></contributor>
      <text xml:space="preserve">'''Quillon Labs''' is a research company that studies the storage of sensor readings. Its instruments record the salt and the temperature of the sea.

[[Quillon Labs]] created [[Kelpstore]]. [[Skerrow Institute]] founded [[Quillon Labs]] in 2088.

Its laboratory is in a former rope factory.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1073</id><parentid>1072</parentid><timestamp>2025-03-22T15:13:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Quillon Labs''' is a research company that studies the storage of sensor readings. Its instruments record the salt and the temperature of the sea.

[[Quillon Labs]] created [[Kelpstore]]. [[Skerrow Institute]] founded [[Quillon Labs]] in 2008.

Its laboratory is in a former rope factory.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1074</id><parentid>1073</parentid><timestamp>2025-03-22T22:07:00Z</timestamp>
      <contributor><ip>203.0.113.227</ip></contributor>
      <text xml:space="preserve">'''Quillon Labs''' is a research company that studies the storage of sensor readings. Its instruments record the salt and the temperature of the sea.

[[Quillon Labs]] created [[Kelpstore]]. [[Skerrow Institute]] founded [[Quillon Labs]] in 2008.

qwerty qwerty qwerty zzzzzz

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1075</id><parentid>1074</parentid><timestamp>2025-03-23T05:03:00Z</timestamp>
      <contributor><username>ExampleEditor4</username></contributor><comment>Remove nonsense</comment>
      <text xml:space="preserve">'''Quillon Labs''' is a research company that studies the storage of sensor readings. Its instruments record the salt and the temperature of the sea.

[[Quillon Labs]] created [[Kelpstore]]. [[Skerrow Institute]] founded [[Quillon Labs]] in 2008.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1076</id><parentid>1075</parentid><timestamp>2025-03-23T12:03:00Z</timestamp>
      <contributor><ip>198.51.100.219</ip></contributor>
      <text xml:space="preserve">'''Quillon Labs''' is a research company that studies the storage of sensor readings. Its instruments record the salt and the temperature of the sea. Follow my channel for daily dance videos please.

[[Quillon Labs]] created [[Kelpstore]]. [[Skerrow Institute]] founded [[Quillon Labs]] in 2008.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1077</id><parentid>1076</parentid><timestamp>2025-03-23T19:03:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Quillon Labs''' is a research company that studies the storage of sensor readings. Its instruments record the salt and the temperature of the sea.

[[Quillon Labs]] created [[Kelpstore]]. [[Skerrow Institute]] founded [[Quillon Labs]] in 2008.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1078</id><parentid>1077</parentid><timestamp>2025-03-24T02:47:00Z</timestamp>
      <contributor><username>ExampleEditor1</username></contributor><comment>Add a plan</comment>
      <text xml:space="preserve">'''Quillon Labs''' is a research company that studies the storage of sensor readings. Its instruments record the salt and the temperature of the sea.

[[Quillon Labs]] created [[Kelpstore]]. [[Skerrow Institute]] founded [[Quillon Labs]] in 2008. [[Quillon Labs]] may join [[Open Buoy Alliance]].

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1079</id><parentid>1078</parentid><timestamp>2025-03-24T09:10:00Z</timestamp>
      <contributor><ip>203.0.113.51</ip></contributor>
      <text xml:space="preserve">'''Quillon Labs''' is not a research company that studies the storage of sensor readings. Its instruments record the salt and the temperature of the sea.

[[Quillon Labs]] created [[Kelpstore]]. [[Skerrow Institute]] founded [[Quillon Labs]] in 2008. [[Quillon Labs]] may join [[Open Buoy Alliance]].

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1080</id><parentid>1079</parentid><timestamp>2025-03-24T16:38:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Quillon Labs''' is a research company that studies the storage of sensor readings. Its instruments record the salt and the temperature of the sea.

[[Quillon Labs]] created [[Kelpstore]]. [[Skerrow Institute]] founded [[Quillon Labs]] in 2008. [[Quillon Labs]] may join [[Open Buoy Alliance]].

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1081</id><parentid>1080</parentid><timestamp>2025-03-24T23:43:00Z</timestamp>
      <contributor><username>ExampleEditor2</username></contributor><comment>Add the terms</comment>
      <text xml:space="preserve">'''Quillon Labs''' is a research company that studies the storage of sensor readings. Its instruments record the salt and the temperature of the sea.

[[Quillon Labs]] created [[Kelpstore]]. [[Skerrow Institute]] founded [[Quillon Labs]] in 2008. [[Quillon Labs]] may join [[Open Buoy Alliance]].

The readings are free to use in teaching and in research.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1082</id><parentid>1081</parentid><timestamp>2025-03-25T06:09:00Z</timestamp>
      <contributor><ip>198.51.100.110</ip></contributor>
      <text xml:space="preserve">'''Quillon Labs''' is a research company that studies the storage of sensor readings. Its instruments record the salt and the temperature of the sea.

[[Quillon Labs]] created [[Kelpstore]]. [[Skerrow Institute]] founded [[Quillon Labs]] in 2008. [[Quillon Labs]] may join [[Open Buoy Alliance]].

The readings are free to use in teaching and in research. Whoever reads this sentence will be cursed for a week.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1083</id><parentid>1082</parentid><timestamp>2025-03-25T13:38:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Quillon Labs''' is a research company that studies the storage of sensor readings. Its instruments record the salt and the temperature of the sea.

[[Quillon Labs]] created [[Kelpstore]]. [[Skerrow Institute]] founded [[Quillon Labs]] in 2008. [[Quillon Labs]] may join [[Open Buoy Alliance]].

The readings are free to use in teaching and in research.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1084</id><parentid>1083</parentid><timestamp>2025-03-25T20:02:00Z</timestamp>
      <contributor><ip>203.0.113.75</ip></contributor>
      <text xml:space="preserve">'''Quillon Labs''' is a research company that studies the storage of sensor readings. Its instruments record the salt and the temperature of the sea.

[[Quillon Labs]] created [[Kelpstore]]. [[Skerrow Institute]] founded [[Quillon Labs]] in 2008. [[Quillon Labs]] may join [[Open Buoy Alliance]].

The readings are free to use in teaching and in research.

[[Category:Companies]]
&lt;!-- jackpot.example pays best --&gt;</text>
    </revision>
    <revision>
      <id>1085</id><parentid>1084</parentid><timestamp>2025-03-26T03:34:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Quillon Labs''' is a research company that studies the storage of sensor readings. Its instruments record the salt and the temperature of the sea.

[[Quillon Labs]] created [[Kelpstore]]. [[Skerrow Institute]] founded [[Quillon Labs]] in 2008. [[Quillon Labs]] may join [[Open Buoy Alliance]].

The readings are free to use in teaching and in research.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1086</id><parentid>1085</parentid><timestamp>2025-03-26T10:31:00Z</timestamp>
      <contributor><ip>198.51.100.117</ip></contributor>
      <text xml:space="preserve">'''Quillon Labs''' is a research company that studies the storage of sensor readings. Its instruments record the salt and the temperature of the sea.

[[Quillon Labs]] created [[Kelpstore]]. Nobody knows why, and frankly nobody asked. [[Skerrow Institute]] founded [[Quillon Labs]] in 2008. [[Quillon Labs]] may join [[Open Buoy Alliance]].

The readings are free to use in teaching and in research.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1087</id><parentid>1086</parentid><timestamp>2025-03-26T17:37:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Quillon Labs''' is a research company that studies the storage of sensor readings. Its instruments record the salt and the temperature of the sea.

[[Quillon Labs]] created [[Kelpstore]]. [[Skerrow Institute]] founded [[Quillon Labs]] in 2008. [[Quillon Labs]] may join [[Open Buoy Alliance]].

The readings are free to use in teaching and in research.

[[Category:Companies]]</text>
    </revision>
  </page>
  <page>
    <title>Lantern Ferries</title>
    <ns>0</ns>
    <id>5</id>
    <revision>
      <id>1088</id><timestamp>2025-03-27T00:15:00Z</timestamp>
      <contributor><username>ExampleEditor3</username></contributor><comment>New article</comment>
      <text xml:space="preserve">'''Lantern Ferries''' is a shipping line that links [[Skerrow]] with the mainland.

[[Lantern Ferries]] uses [[Tidewatch]]. [[Lantern Ferries]] owns [[Dunmere Shipyard]].

The crossing takes 95 minutes.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1089</id><parentid>1088</parentid><timestamp>2025-03-27T07:20:00Z</timestamp>
      <contributor><ip>192.0.2.61</ip></contributor>
      <text xml:space="preserve">'''Lantern Ferries''' is a shipping line that links [[Skerrow]] with the mainland.

[[Lantern Ferries]] uses [[Tidewatch]]. [[Lantern Ferries]] owns [[Dunmere Shipyard]].

The crossing takes 95 minutes. Swimming is quicker and the food is better.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1090</id><parentid>1089</parentid><timestamp>2025-03-27T14:02:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Lantern Ferries''' is a shipping line that links [[Skerrow]] with the mainland.

[[Lantern Ferries]] uses [[Tidewatch]]. [[Lantern Ferries]] owns [[Dunmere Shipyard]].

The crossing takes 95 minutes.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1091</id><parentid>1090</parentid><timestamp>2025-03-27T21:07:00Z</timestamp>
      <contributor><username>ExampleEditor4</username></contributor><comment>Add the timetable</comment>
      <text xml:space="preserve">'''Lantern Ferries''' is a shipping line that links [[Skerrow]] with the mainland.

[[Lantern Ferries]] uses [[Tidewatch]]. [[Lantern Ferries]] owns [[Dunmere Shipyard]].

The crossing takes 95 minutes. There are three sailings a day in summer and one in winter.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1092</id><parentid>1091</parentid><timestamp>2025-03-28T04:53:00Z</timestamp>
      <contributor><ip>198.51.100.68</ip></contributor>
      <text xml:space="preserve">'''Lantern Ferries''' is a shipping line that links [[Skerrow]] with the mainland.

[[Lantern Ferries]] uses [[Tidewatch]]. [[Lantern Ferries]] owns [[Dunmere Shipyard]].

The crossing takes 95 days. There are three sailings a day in summer and one in winter.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1093</id><parentid>1092</parentid><timestamp>2025-03-28T11:33:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Lantern Ferries''' is a shipping line that links [[Skerrow]] with the mainland.

[[Lantern Ferries]] uses [[Tidewatch]]. [[Lantern Ferries]] owns [[Dunmere Shipyard]].

The crossing takes 95 minutes. There are three sailings a day in summer and one in winter.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1094</id><parentid>1093</parentid><timestamp>2025-03-28T18:18:00Z</timestamp>
      <contributor><ip>192.0.2.22</ip></contributor><comment>Add the fleet</comment>
      <text xml:space="preserve">'''Lantern Ferries''' is a shipping line that links [[Skerrow]] with the mainland. Its two vessels carry cars, freight and the island's post.

[[Lantern Ferries]] uses [[Tidewatch]]. [[Lantern Ferries]] owns [[Dunmere Shipyard]].

The crossing takes 95 minutes. There are three sailings a day in summer and one in winter.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1095</id><parentid>1094</parentid><timestamp>2025-03-29T01:49:00Z</timestamp>
      <contributor><username>ExampleEditor1</username></contributor><comment>Reword</comment>
      <text xml:space="preserve">'''Lantern Ferries''' is a shipping line that links [[Skerrow]] with the mainland. Cars, freight and the island's post travel on its two vessels.

[[Lantern Ferries]] uses [[Tidewatch]]. [[Lantern Ferries]] owns [[Dunmere Shipyard]].

The crossing takes 95 minutes. There are three sailings a day in summer and one in winter.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1096</id><parentid>1095</parentid><timestamp>2025-03-29T08:26:00Z</timestamp>
      <contributor><ip>192.0.2.120</ip></contributor>
      <text xml:space="preserve">'''Lantern Ferries''' is a shipping line that links [[Skerrow]] with the mainland. Cars, freight and the island's post travel on its two vessels. Both are made of cardboard and held up by hope.

[[Lantern Ferries]] uses [[Tidewatch]]. [[Lantern Ferries]] owns [[Dunmere Shipyard]].

The crossing takes 95 minutes. There are three sailings a day in summer and one in winter.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1097</id><parentid>1096</parentid><timestamp>2025-03-29T15:41:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Lantern Ferries''' is a shipping line that links [[Skerrow]] with the mainland. Cars, freight and the island's post travel on its two vessels.

[[Lantern Ferries]] uses [[Tidewatch]]. [[Lantern Ferries]] owns [[Dunmere Shipyard]].

The crossing takes 95 minutes. There are three sailings a day in summer and one in winter.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1098</id><parentid>1097</parentid><timestamp>2025-03-29T22:12:00Z</timestamp>
      <contributor><ip>203.0.113.73</ip></contributor>
      <text xml:space="preserve">'''Lantern Ferries''' is a shipping line that links [[Skerrow]] with the mainland. Cars, freight and the island's post travel on its two vessels.

[[Lantern Ferries]] uses [[Tidewatch]]. [[Lantern Ferries]] owns [[The Moon]].

The crossing takes 95 minutes. There are three sailings a day in summer and one in winter.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1099</id><parentid>1098</parentid><timestamp>2025-03-30T05:30:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Lantern Ferries''' is a shipping line that links [[Skerrow]] with the mainland. Cars, freight and the island's post travel on its two vessels.

[[Lantern Ferries]] uses [[Tidewatch]]. [[Lantern Ferries]] owns [[Dunmere Shipyard]].

The crossing takes 95 minutes. There are three sailings a day in summer and one in winter.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1100</id><parentid>1099</parentid><timestamp>2025-03-30T12:12:00Z</timestamp>
      <contributor><username>ExampleEditor2</username></contributor><comment>Add the weather rule</comment>
      <text xml:space="preserve">'''Lantern Ferries''' is a shipping line that links [[Skerrow]] with the mainland. Cars, freight and the island's post travel on its two vessels.

[[Lantern Ferries]] uses [[Tidewatch]]. [[Lantern Ferries]] owns [[Dunmere Shipyard]].

The crossing takes 95 minutes. There are three sailings a day in summer and one in winter. Sailings are cancelled when the wind reaches gale force.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1101</id><parentid>1100</parentid><timestamp>2025-03-30T19:15:00Z</timestamp>
      <contributor><ip>203.0.113.138</ip></contributor>
      <text xml:space="preserve">'''Lantern Ferries''' is a shipping line that links [[Skerrow]] with the mainland. Cars, freight and the island's post travel on its two vessels.

[[Lantern Ferries]] uses [[Tidewatch]]. [[Lantern Ferries]] owns [[Dunmere Shipyard]].

The crossing takes 95 minutes. There are three sailings a day in summer and one in winter. Sailings are cancelled when the wind reaches gale force. Book cheap tickets now at ferry-deals.example!

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1102</id><parentid>1101</parentid><timestamp>2025-03-31T02:28:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Lantern Ferries''' is a shipping line that links [[Skerrow]] with the mainland. Cars, freight and the island's post travel on its two vessels.

[[Lantern Ferries]] uses [[Tidewatch]]. [[Lantern Ferries]] owns [[Dunmere Shipyard]].

The crossing takes 95 minutes. There are three sailings a day in summer and one in winter. Sailings are cancelled when the wind reaches gale force.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1103</id><parentid>1102</parentid><timestamp>2025-03-31T09:26:00Z</timestamp>
      <contributor><username>ExampleEditor3</username></contributor><comment>Move a paragraph</comment>
      <text xml:space="preserve">'''Lantern Ferries''' is a shipping line that links [[Skerrow]] with the mainland. Cars, freight and the island's post travel on its two vessels.

The crossing takes 95 minutes. There are three sailings a day in summer and one in winter. Sailings are cancelled when the wind reaches gale force.

[[Lantern Ferries]] uses [[Tidewatch]]. [[Lantern Ferries]] owns [[Dunmere Shipyard]].

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1104</id><parentid>1103</parentid><timestamp>2025-03-31T16:31:00Z</timestamp>
      <contributor><ip>203.0.113.122</ip></contributor>
      <text xml:space="preserve">'''Lantern Ferries''' is a shipping line that links [[Skerrow]] with the mainland. pirates pirates pirates arrr give me gold Cars, freight and the island's post travel on its two vessels.

The crossing takes 95 minutes. There are three sailings a day in summer and one in winter. Sailings are cancelled when the wind reaches gale force.

[[Lantern Ferries]] uses [[Tidewatch]]. [[Lantern Ferries]] owns [[Dunmere Shipyard]].

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1105</id><parentid>1104</parentid><timestamp>2025-03-31T23:02:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Lantern Ferries''' is a shipping line that links [[Skerrow]] with the mainland. Cars, freight and the island's post travel on its two vessels.

The crossing takes 95 minutes. There are three sailings a day in summer and one in winter. Sailings are cancelled when the wind reaches gale force.

[[Lantern Ferries]] uses [[Tidewatch]]. [[Lantern Ferries]] owns [[Dunmere Shipyard]].

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1106</id><parentid>1105</parentid><timestamp>2025-04-01T06:14:00Z</timestamp>
      <contributor><ip>203.0.113.89</ip></contributor>
      <text xml:space="preserve">#REDIRECT [[Bathtub]]
'''Lantern Ferries''' is a shipping line that links [[Skerrow]] with the mainland. Cars, freight and the island's post travel on its two vessels.

The crossing takes 95 minutes. There are three sailings a day in summer and one in winter. Sailings are cancelled when the wind reaches gale force.

[[Lantern Ferries]] uses [[Tidewatch]]. [[Lantern Ferries]] owns [[Dunmere Shipyard]].

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1107</id><parentid>1106</parentid><timestamp>2025-04-01T13:26:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Lantern Ferries''' is a shipping line that links [[Skerrow]] with the mainland. Cars, freight and the island's post travel on its two vessels.

The crossing takes 95 minutes. There are three sailings a day in summer and one in winter. Sailings are cancelled when the wind reaches gale force.

[[Lantern Ferries]] uses [[Tidewatch]]. [[Lantern Ferries]] owns [[Dunmere Shipyard]].

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1108</id><parentid>1107</parentid><timestamp>2025-04-01T20:28:00Z</timestamp>
      <contributor><ip>192.0.2.174</ip></contributor>
      <text xml:space="preserve">'''Lantern Ferries''' is a shipping line that links [[Skerrow]] with the mainland. Cars, freight and the island's post travel on its two vessels.

The crossing takes 95 minutes. There are three sailings a day in summer and one in winter. The captain is a parrot with a forged licence. Sailings are cancelled when the wind reaches gale force.

[[Lantern Ferries]] uses [[Tidewatch]]. [[Lantern Ferries]] owns [[Dunmere Shipyard]].

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1109</id><parentid>1108</parentid><timestamp>2025-04-02T03:15:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Lantern Ferries''' is a shipping line that links [[Skerrow]] with the mainland. Cars, freight and the island's post travel on its two vessels.

The crossing takes 95 minutes. There are three sailings a day in summer and one in winter. Sailings are cancelled when the wind reaches gale force.

[[Lantern Ferries]] uses [[Tidewatch]]. [[Lantern Ferries]] owns [[Dunmere Shipyard]].

[[Category:Companies]]</text>
    </revision>
  </page>
  <page>
    <title>Dunmere Shipyard</title>
    <ns>0</ns>
    <id>6</id>
    <revision>
      <id>1110</id><timestamp>2025-04-02T10:41:00Z</timestamp>
      <contributor><username>ExampleEditor4</username></contributor><comment>New article</comment>
      <text xml:space="preserve">'''Dunmere Shipyard''' builds and repairs small vessels on the west coast of [[Skerrow]].

[[Dunmere Shipyard]] supplies [[Averil Port Authority]].

The yard has two slipways and a dry dock. The dock was cut into the rock and is emptied by the tide.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1111</id><parentid>1110</parentid><timestamp>2025-04-02T17:56:00Z</timestamp>
      <contributor><ip>192.0.2.19</ip></contributor>
      <text xml:space="preserve">'''Dunmere Shipyard''' builds and repairs small vessels on the west coast of [[Skerrow]]. Zombies guard every gate after midnight, woohoo!

[[Dunmere Shipyard]] supplies [[Averil Port Authority]].

The yard has two slipways and a dry dock. The dock was cut into the rock and is emptied by the tide.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1112</id><parentid>1111</parentid><timestamp>2025-04-03T00:27:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Dunmere Shipyard''' builds and repairs small vessels on the west coast of [[Skerrow]].

[[Dunmere Shipyard]] supplies [[Averil Port Authority]].

The yard has two slipways and a dry dock. The dock was cut into the rock and is emptied by the tide.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1113</id><parentid>1112</parentid><timestamp>2025-04-03T07:53:00Z</timestamp>
      <contributor><username>ExampleEditor1</username></contributor><comment>Add the training</comment>
      <text xml:space="preserve">'''Dunmere Shipyard''' builds and repairs small vessels on the west coast of [[Skerrow]].

[[Dunmere Shipyard]] supplies [[Averil Port Authority]].

The yard has two slipways and a dry dock. The dock was cut into the rock and is emptied by the tide. Apprentices learn welding, joinery and rigging over four years.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1114</id><parentid>1113</parentid><timestamp>2025-04-03T14:13:00Z</timestamp>
      <contributor><ip>198.51.100.235</ip></contributor>
      <text xml:space="preserve">'''Dunmere Shipyard''' builds and repairs small vessels on the west coast of [[Skerrow]].

[[Dunmere Shipyard]] supplies [[Averil Port Authority]].

The yard has two slipways and a dry dock. The dock was cut into the rock and is emptied by the tide. Apprentices learn welding, joinery and rigging over four years. Pupils mostly play football behind a big shed.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1115</id><parentid>1114</parentid><timestamp>2025-04-03T21:31:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Dunmere Shipyard''' builds and repairs small vessels on the west coast of [[Skerrow]].

[[Dunmere Shipyard]] supplies [[Averil Port Authority]].

The yard has two slipways and a dry dock. The dock was cut into the rock and is emptied by the tide. Apprentices learn welding, joinery and rigging over four years.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1116</id><parentid>1115</parentid><timestamp>2025-04-04T04:12:00Z</timestamp>
      <contributor><ip>192.0.2.164</ip></contributor>
      <text xml:space="preserve">'''Dunmere Shipyard''' builds and repairs small vessels on the west coast of [[Skerrow]].

[[Dunmere Shipyard]] supplies [[Averil Port Authority]].

The yard has two slipways and a dry dock. Bananas bananas wonderful yellow bananas. Apprentices learn welding, joinery and rigging over four years.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1117</id><parentid>1116</parentid><timestamp>2025-04-04T11:02:00Z</timestamp>
      <contributor><username>ExampleEditor2</username></contributor><comment>Remove nonsense</comment>
      <text xml:space="preserve">'''Dunmere Shipyard''' builds and repairs small vessels on the west coast of [[Skerrow]].

[[Dunmere Shipyard]] supplies [[Averil Port Authority]].

The yard has two slipways and a dry dock. Apprentices learn welding, joinery and rigging over four years.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1118</id><parentid>1117</parentid><timestamp>2025-04-04T18:02:00Z</timestamp>
      <contributor><ip>203.0.113.114</ip></contributor>
      <text xml:space="preserve">'''Dunmere Shipyard''' builds and repairs small vessels on the west coast of [[Skerrow]].

[[Dunmere Shipyard]] supplies [[Averil Port Authority]].

The yard has two slipways and a dry dock. My uncle knows somebody who saw a mermaid. Apprentices learn welding, joinery and rigging over four years.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1119</id><parentid>1118</parentid><timestamp>2025-04-05T01:16:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Dunmere Shipyard''' builds and repairs small vessels on the west coast of [[Skerrow]].

[[Dunmere Shipyard]] supplies [[Averil Port Authority]].

The yard has two slipways and a dry dock. Apprentices learn welding, joinery and rigging over four years.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1120</id><parentid>1119</parentid><timestamp>2025-04-05T08:16:00Z</timestamp>
      <contributor><username>ExampleEditor3</username></contributor><comment>Add the customers</comment>
      <text xml:space="preserve">'''Dunmere Shipyard''' builds and repairs small vessels on the west coast of [[Skerrow]]. Fishing boats make up most of its order book.

[[Dunmere Shipyard]] supplies [[Averil Port Authority]].

The yard has two slipways and a dry dock. Apprentices learn welding, joinery and rigging over four years.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1121</id><parentid>1120</parentid><timestamp>2025-04-05T15:15:00Z</timestamp>
      <contributor><ip>198.51.100.49</ip></contributor>
      <text xml:space="preserve">'''Dunmere Shipyard''' builds and repairs small vessels on the west coast of [[Skerrow]]. Fishing boats make up most of its order book. Win a luxury yacht: text your bank PIN now!

[[Dunmere Shipyard]] supplies [[Averil Port Authority]].

The yard has two slipways and a dry dock. Apprentices learn welding, joinery and rigging over four years.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1122</id><parentid>1121</parentid><timestamp>2025-04-05T22:33:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Dunmere Shipyard''' builds and repairs small vessels on the west coast of [[Skerrow]]. Fishing boats make up most of its order book.

[[Dunmere Shipyard]] supplies [[Averil Port Authority]].

The yard has two slipways and a dry dock. Apprentices learn welding, joinery and rigging over four years.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1123</id><parentid>1122</parentid><timestamp>2025-04-06T05:13:00Z</timestamp>
      <contributor><username>ExampleEditor4</username></contributor><comment>Add the launches</comment>
      <text xml:space="preserve">'''Dunmere Shipyard''' builds and repairs small vessels on the west coast of [[Skerrow]]. Fishing boats make up most of its order book.

[[Dunmere Shipyard]] supplies [[Averil Port Authority]].

The yard has two slipways and a dry dock. Apprentices learn welding, joinery and rigging over four years. Visitors may watch a launch from the public footpath.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1124</id><parentid>1123</parentid><timestamp>2025-04-06T12:49:00Z</timestamp>
      <contributor><ip>198.51.100.113</ip></contributor>
      <text xml:space="preserve">'''Dunmere Shipyard''' builds and repairs small vessels on the west coast of [[Skerrow]]. Fishing boats make up most of its order book.

[[Dunmere Shipyard]] supplies [[Averil Port Authority]].

The yard has two slipways and a dry dock. Apprentices learn welding, joinery and rigging over four years. Visitors may watch a launch from the public footpath. Jellyfish will rule mankind by next Friday.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1125</id><parentid>1124</parentid><timestamp>2025-04-06T19:14:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Dunmere Shipyard''' builds and repairs small vessels on the west coast of [[Skerrow]]. Fishing boats make up most of its order book.

[[Dunmere Shipyard]] supplies [[Averil Port Authority]].

The yard has two slipways and a dry dock. Apprentices learn welding, joinery and rigging over four years. Visitors may watch a launch from the public footpath.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1126</id><parentid>1125</parentid><timestamp>2025-04-07T02:26:00Z</timestamp>
      <contributor><username>ExampleEditor1</username></contributor><comment>Add the crane</comment>
      <text xml:space="preserve">'''Dunmere Shipyard''' builds and repairs small vessels on the west coast of [[Skerrow]]. Fishing boats make up most of its order book.

[[Dunmere Shipyard]] supplies [[Averil Port Authority]].

The yard has two slipways and a dry dock. A travelling crane lifts hulls weighing up to eighty tonnes. Apprentices learn welding, joinery and rigging over four years. Visitors may watch a launch from the public footpath.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1127</id><parentid>1126</parentid><timestamp>2025-04-07T09:55:00Z</timestamp>
      <contributor><ip>203.0.113.152</ip></contributor>
      <text xml:space="preserve">'''Dunmere Shipyard''' builds and repairs small vessels on the west coast of [[Skerrow]]. Fishing boats make up most of its order book.

[[Dunmere Shipyard]] supplies [[Averil Port Authority]].

The yard has two slipways and a dry dock. A travelling crane lifts hulls weighing up to eighty tonnes. Homework is pointless, join my gaming club. Apprentices learn welding, joinery and rigging over four years. Visitors may watch a launch from the public footpath.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1128</id><parentid>1127</parentid><timestamp>2025-04-07T16:16:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Dunmere Shipyard''' builds and repairs small vessels on the west coast of [[Skerrow]]. Fishing boats make up most of its order book.

[[Dunmere Shipyard]] supplies [[Averil Port Authority]].

The yard has two slipways and a dry dock. A travelling crane lifts hulls weighing up to eighty tonnes. Apprentices learn welding, joinery and rigging over four years. Visitors may watch a launch from the public footpath.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1129</id><parentid>1128</parentid><timestamp>2025-04-07T23:09:00Z</timestamp>
      <contributor><ip>198.51.100.164</ip></contributor>
      <text xml:space="preserve">'''Dunmere Shipyard''' builds and repairs small vessels on the west coast of [[Skerrow]]. Fishing boats make up most of its order book.

[[Dunmere Shipyard]] supplies [[Averil Port Authority]]. Worst boss known, avoid applying for jobs.

The yard has two slipways and a dry dock. A travelling crane lifts hulls weighing up to eighty tonnes. Apprentices learn welding, joinery and rigging over four years. Visitors may watch a launch from the public footpath.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1130</id><parentid>1129</parentid><timestamp>2025-04-08T06:20:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Dunmere Shipyard''' builds and repairs small vessels on the west coast of [[Skerrow]]. Fishing boats make up most of its order book.

[[Dunmere Shipyard]] supplies [[Averil Port Authority]].

The yard has two slipways and a dry dock. A travelling crane lifts hulls weighing up to eighty tonnes. Apprentices learn welding, joinery and rigging over four years. Visitors may watch a launch from the public footpath.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1131</id><parentid>1130</parentid><timestamp>2025-04-08T13:03:00Z</timestamp>
      <contributor><ip>203.0.113.52</ip></contributor>
      <text xml:space="preserve">'''Dunmere Shipyard''' builds and repairs small vessels on the west coast of [[Skerrow]]. Fishing boats make up most of its order book. Blah blah blah, boring boring boring, zzz.

[[Dunmere Shipyard]] supplies [[Averil Port Authority]].

The yard has two slipways and a dry dock. A travelling crane lifts hulls weighing up to eighty tonnes. Apprentices learn welding, joinery and rigging over four years. Visitors may watch a launch from the public footpath.

[[Category:Companies]]</text>
    </revision>
    <revision>
      <id>1132</id><parentid>1131</parentid><timestamp>2025-04-08T20:57:00Z</timestamp>
      <contributor><username>ExamplePatroller</username></contributor><comment>Revert</comment>
      <text xml:space="preserve">'''Dunmere Shipyard''' builds and repairs small vessels on the west coast of [[Skerrow]]. Fishing boats make up most of its order book.

[[Dunmere Shipyard]] supplies [[Averil Port Authority]].

The yard has two slipways and a dry dock. A travelling crane lifts hulls weighing up to eighty tonnes. Apprentices learn welding, joinery and rigging over four years. Visitors may watch a launch from the public footpath.

[[Category:Companies]]</text>
    </revision>
  </page>
</mediawiki>
