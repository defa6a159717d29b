"""A real MediaWiki from Debian's packages, on SQLite and PHP's own server."""

import os
import secrets
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import requests

from knowbase_assets_tests.servers.ports import free_port, wait_for_port

MEDIAWIKI = Path("/usr/share/mediawiki")
SETTINGS = """
$wgEnableEmail = false;
$wgPingback = false;
$wgUseInstantCommons = false;
$wgRateLimits = [];
$wgJobRunRate = 0;
$wgGroupPermissions['sysop']['deleterevision'] = true;
$wgHooks['MediaWikiServices'][] = fn ($services) => $services->addServiceManipulator(
    'SlotRoleRegistry', fn ($roles) => $roles->defineRoleWithModel('caption', 'wikitext')
);
eval(file_get_contents(__DIR__ . '/for-one-test.txt'));  # an included file would be cached
"""


def is_installed():
    php = shutil.which("php")
    return php and MEDIAWIKI.exists() and b"wikidiff2" in subprocess.check_output([php, "-m"])


@contextmanager
def running_mediawiki(folder):
    """A Finnish wiki, so that its namespaces are not the English ones."""
    port, password, log = free_port(), secrets.token_hex(12), folder / "php.log"
    server = f"http://127.0.0.1:{port}"
    options = {"dbtype": "sqlite", "dbpath": folder / "data", "dbname": "wiki", "confpath": folder}
    options |= {"server": server, "lang": "fi", "pass": password}
    install = ["php", MEDIAWIKI / "maintenance/install.php", "--scriptpath", ""]
    install += [f"--{name}={value}" for name, value in options.items()]
    environment = {**os.environ, "MW_CONFIG_FILE": str(folder / "LocalSettings.php")}
    subprocess.run([*install, "Testiwiki", "Admin"], check=True, capture_output=True)
    (folder / "for-one-test.txt").touch()
    with (folder / "LocalSettings.php").open("a") as settings:
        settings.write(SETTINGS)
    serve = ["php", "-d", "opcache.enable_cli=1", "-S", f"127.0.0.1:{port}", "-t", MEDIAWIKI]
    with log.open("w") as output, subprocess.Popen(serve, env=environment, stderr=output) as process:
        try:
            wait_for_port(port, process, log)
            yield MediaWiki(server, password, folder)
        finally:
            process.kill()  # Dagster leaves SIGTERM ignored in a background job, and PHP inherits that


class MediaWiki:
    """Edits as the administrator or as a visitor."""

    def __init__(self, server, password, folder):
        self.server = server
        self._folder = folder
        self.url = f"{server}/api.php"
        self._admin, self._visitor = requests.Session(), requests.Session()
        login = self._token("login")
        self._post(self._admin, action="login", lgname="Admin", lgpassword=password, lgtoken=login)
        self._csrf = self._token("csrf")

    def edit(self, title, text, *, visitor=False):
        session, token = (self._visitor, "+\\") if visitor else (self._admin, self._csrf)
        return self._post(session, action="edit", title=title, text=text, token=token)["edit"]["newrevid"]

    def edit_as_bot(self, name, title, text, *, summary):
        self._maintain("createAndPromote.php", "--bot", "--force", name, secrets.token_hex(12))
        self._maintain("edit.php", f"--user={name}", f"--summary={summary}", title, text=text)
        return self.page(title)["lastrevid"]

    @contextmanager
    def blocking(self, user):
        self._post(self._admin, action="block", user=user, anononly=1, token=self._csrf)
        try:
            yield
        finally:
            self._post(self._admin, action="unblock", user=user, token=self._csrf)

    def hide_summary(self, revid):
        self._post(
            self._admin, action="revisiondelete", type="revision", ids=revid, hide="comment", token=self._csrf
        )

    def edit_caption(self, title, text):
        """The page's second slot, which the API cannot write."""
        self._maintain("edit.php", "--slot=caption", "--user=Admin", title, text=text)
        return self.page(title)["lastrevid"]

    def bot_password(self):
        name, password = secrets.token_hex(4), secrets.token_hex(16)
        self._maintain("createBotPassword.php", f"--appid={name}", "--grants=basic", "Admin", password)
        return f"Admin@{name}", password

    @contextmanager
    def configured(self, php):
        settings = self._folder / "for-one-test.txt"
        before = settings.read_text()
        settings.write_text(before + php)
        try:
            yield
        finally:
            settings.write_text(before)

    def hide_text(self, revid):
        self._post(
            self._admin, action="revisiondelete", type="revision", ids=revid, hide="content", token=self._csrf
        )

    def load(self, export):
        """Imports pages with the times of their revisions. The wiki numbers them anew."""
        self._maintain("importDump.php", "--no-updates", "--quiet", text=export.decode())

    def history(self, title):
        """The time of each revision, by id, oldest first."""
        reply = self._post(self._admin, action="query", prop="revisions", titles=title, rvlimit="max")
        return {row["revid"]: row["timestamp"] for row in reply["query"]["pages"][0]["revisions"][::-1]}

    def move(self, title, to):
        self._post(self._admin, action="move", to=to, token=self._csrf, **{"from": title})

    def delete_revisions(self, title, revids):
        """Deletes the page and restores the others, which are told apart by their seconds."""
        kept = "|".join(time for revid, time in self.history(title).items() if revid not in revids)
        self._post(self._admin, action="delete", title=title, token=self._csrf)
        self.restore(title, timestamps=kept)

    def restore(self, title, **selection):
        self._post(self._admin, action="undelete", title=title, token=self._csrf, **selection)

    def page(self, title):
        return self._post(self._admin, action="query", prop="info", titles=title)["query"]["pages"][0]

    def revisions_from(self, title, revid):
        query = {"prop": "revisions", "rvprop": "ids|user|sha1", "rvdir": "newer", "rvlimit": "max"}
        reply = self._post(self._admin, action="query", titles=title, rvstartid=revid, **query)
        return reply["query"]["pages"][0]["revisions"]

    def _maintain(self, script, *arguments, text=""):
        command = ["php", MEDIAWIKI / "maintenance" / script, f"--conf={self._folder / 'LocalSettings.php'}"]
        subprocess.run([*command, *arguments], input=text.encode(), check=True, capture_output=True)

    def _token(self, kind):
        return self._post(self._admin, action="query", meta="tokens", type=kind)["query"]["tokens"][
            f"{kind}token"
        ]

    def _post(self, session, **parameters):
        reply = session.post(
            self.url, {"format": "json", "formatversion": 2, **parameters}, timeout=60
        ).json()
        assert "error" not in reply, reply
        return reply
