"""Base forms from simplemma's dictionaries. Most pipelines only guess theirs from the spelling."""

from functools import lru_cache

from knowbase_assets.documents.languages.lexicon import lexicon_of

SHORTEST_PART = 4  # letters, of a compound


@lru_cache(maxsize=100_000)
def listed_as(word: str, language: str) -> str:
    """The dictionary's entry, with its capitals; empty for an unknown word."""
    import simplemma

    is_known = word and simplemma.is_known(word, language, low_memory=True)
    return simplemma.lemmatize(word, language, low_memory=True) if is_known else ""


def base_form(word: str, language: str) -> str:
    return listed_as(word, language).lower()


def is_common_word(word: str, language: str) -> bool:
    """Whether the dictionary lists the word, or the last part of a compound, without a capital."""
    if listed := listed_as(word, language):
        return listed.islower()
    lowered = word.lower()
    return any(
        base_form(lowered[:cut], language) and base_form(lowered[cut:], language)
        for cut in range(SHORTEST_PART, len(word) - SHORTEST_PART + 1)
    )


def infinitive_of(form: str, guess: str, language: str) -> str | None:
    """The infinitive of a verb form, given the pipeline's guess. None when nothing bears one out."""
    lexicon = lexicon_of(language)
    if not (endings := lexicon.infinitive_endings):
        listed = base_form(form, language)
        return listed if listed == guess + guess[-1:] else guess  # the pipeline makes "instal" of "installed"
    is_passive = bool(lexicon.passive_ending) and form.endswith(lexicon.passive_ending)
    form = form.removesuffix(lexicon.passive_ending)
    listed = base_form(form, language)
    if listed in lexicon.auxiliaries or listed in lexicon.light_verbs:  # "fait" is no form of "fer"
        return listed
    regular = [
        form.removesuffix(end) + base for end, base in lexicon.inflections.items() if form.endswith(end)
    ]
    # The dictionary has one lemma a form, which may be a noun's ("contrôle") or a participle's.
    candidates = [*regular, listed if listed != form else "", guess, base_form(listed, language)]
    known = [word for word in candidates if word.endswith(endings) and base_form(word, language) == word]
    if known and (is_passive or (known[0] in regular and known[0] != form)):
        return known[0]
    if known:
        return max(known, key=lambda word: (word != form, known.count(word), word == guess))
    # The Swedish pipeline doubles the last letter: "grundaa" for "grundat".
    return next((word for word in regular if guess in (word, word + word[-1:])), None)
