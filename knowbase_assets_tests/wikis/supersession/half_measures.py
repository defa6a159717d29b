"""Edits that were touched later, but of which something is left."""

import random

from knowbase_assets_tests.wikis.supersession.planting import (
    PLANTS,
    WORD,
    Site,
    W,
    edit_elsewhere,
    edit_on_the_same_line,
    invented,
    later_words,
    move_its_line,
    page_words,
    plant,
    replace_words_nearby,
)


def misspelt(rng, word):
    at = rng.randrange(len(word) - 1)
    return rng.choice([word[:at] + word[at + 1 :], word[:at] + word[at] + word[at:], word.title()])


def added_and_refined(refine, *, sizes=(3, 6, 15)):
    def build(rng, page):
        count = rng.choice(sizes)
        words = rng.choice([invented(rng, count), page_words(rng, page, max(3, count))]).split()
        site = plant(W, lambda rng, m: f"{m[0]} {' '.join(words)} ")(rng, page)
        return site, f"{site.old} {' '.join(refine(rng, words))} "

    return build


def one_word(change):
    def refine(rng, words):
        at = rng.randrange(len(words))
        return [*words[:at], change(rng, words[at]), *words[at + 1 :]]

    return refine


def deleted_and_partly_restored(rng, page):
    site = plant(rf"(?:{W}\W*){{4,{rng.choice([6, 40, 900])}}}{W}", lambda rng, m: " ")(rng, page)
    word = rng.choice(list(WORD.finditer(site.old))[1:])
    return site, rng.choice([site.old[: word.start()], site.old[: word.start()] + site.old[word.end() :]])


def vandalised_twice(rng, page):
    site = plant(rf"(?:{W} ?){{0,8}}{W}", lambda rng, m: invented(rng, 2))(rng, page)
    return site, rng.choice([later_words(rng, 3), ""])


def one_of_two_undone(rng, page):
    first = rng.choice(list(PLANTS.values()))(rng, page)
    second = first and rng.choice(list(PLANTS.values()))(rng, first.after[:2000])
    if not second or first.old == first.new or second.old == second.new or len(second.before) < 20:
        return None, None
    site = Site(
        first.before,
        first.old + second.page(second.old),
        first.new + second.page(second.new),
        first.after[2000:],
    )
    return site, rng.choice([first.old + second.page(second.new), first.new + second.page(second.old)])


HALF_MEASURES = {
    "typo mended": added_and_refined(
        one_word(lambda rng, w: misspelt(rng, w) if len(w) > 4 else w), sizes=(1, 2, 8)
    ),
    "reworded": added_and_refined(one_word(lambda rng, word: later_words(rng, 1))),
    "linked": added_and_refined(one_word(lambda rng, word: f"[[{word}]]"), sizes=(1, 4)),
    "shuffled": added_and_refined(lambda rng, words: rng.sample(words, len(words))),
    "half removed": added_and_refined(lambda rng, words: words[len(words) // 2 :]),
    "one word left": added_and_refined(lambda rng, words: [rng.choice(words)]),
    "partly restored": deleted_and_partly_restored,
    "vandalised twice": vandalised_twice,
    "one of two undone": one_of_two_undone,
}


def half_undone_edits(pages, *, seed, rounds=1):
    """The name, parent, pending and latest of each."""
    rng = random.Random(seed)
    for name, build in list(HALF_MEASURES.items()) * rounds:
        for later_edit in (edit_elsewhere, edit_on_the_same_line, replace_words_nearby, move_its_line):
            site, left = build(rng, rng.choice(pages))
            if site:
                texts = site.page(site.old), site.page(site.new), later_edit(rng, site).page(left)
                yield f"{name}, {later_edit.__name__}", *texts
