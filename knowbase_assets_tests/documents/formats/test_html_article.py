import pytest

TEXT = "Tellus has grown for ten years. It bought Vantor."
STORY = f"<h1>Growth</h1><p>{TEXT}</p>"
OTHER = "<p>Ostra bribed Pell.</p>"
PAGES = [
    f"{STORY}<section class='post-comments'>{OTHER * 20}</section>",
    f"{STORY}<div id='disqus_thread'>{OTHER}</div>",
    f"{STORY}<ul><li itemprop='comment'>{OTHER}</li></ul>",
    f"{STORY}<h3>12 responses to Growth</h3><div>{OTHER}</div>",
    f"<article>{STORY}<article>{OTHER}</article></article>",
    f"<div id='CybotCookiebotDialog'><h1>Privacy</h1>{OTHER * 9}</div>{STORY}",
    f"<div class='gdpr_notice'>{OTHER}</div>{STORY}<div class='siteFooter'>{OTHER}</div>",
    f"<div>{OTHER}</div>Loose words.<article>{STORY}</article>More of them.",
    f"<aside>{STORY}</aside><div class='cookies'>{OTHER}</div>",
    f"<aside><h1>Site</h1>{OTHER}</aside>{STORY}",
    f"<div class='layout sidebar-left'><div>{STORY}</div><div class='sidebar'>{OTHER}</div></div>",
    f"<div class='comments-open'><main>{STORY}</main></div>",
    f"<article class='tag-cookies has-comments'>{STORY}</article>",
    f"<aside><p>{TEXT}</p></aside>",
    f"<main></main>{STORY}",
    f"<section id='related-work'><h2>Related work</h2><p>{TEXT}</p></section>",
    f"<section id='comments'><h2>Comments<a href='#comments'></a></h2><p>{TEXT}</p></section>",
]


@pytest.mark.parametrize("page", PAGES, ids=range(len(PAGES)))
def test_the_article_alone_is_read(prose, page):
    assert prose("a.html", f"<html><body>{page}</body></html>") == TEXT


def test_a_markdown_section_on_comments_is_the_authors(prose):
    assert prose("a.md", f"## Comments\n\n{TEXT}") == TEXT
