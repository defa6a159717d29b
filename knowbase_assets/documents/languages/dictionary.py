"""Base forms from simplemma's dictionaries. Most pipelines only guess theirs from the spelling."""

from functools import lru_cache

from knowbase_assets.documents.languages.lexicon import lexicon_of

SHORTEST_PART = 4  # letters, of a compound


@lru_cache(maxsize=50_000)
def base_form(word: str, language: str) -> str:
    """In lower case; empty for an unknown word."""
    import simplemma

    if not (word and simplemma.is_known(word, language, low_memory=True)):
        return ""
    return simplemma.lemmatize(word, language, low_memory=True).lower()


@lru_cache(maxsize=50_000)
def is_common_word(word: str, language: str) -> bool:
    """Whether the dictionary lists the word, or the last part of a compound, without a capital."""
    import simplemma

    if simplemma.is_known(word, language, low_memory=True):
        return simplemma.lemmatize(word, language, low_memory=True).islower()
    lowered = word.lower()
    return any(
        base_form(lowered[:cut], language) and base_form(lowered[cut:], language)
        for cut in range(SHORTEST_PART, len(word) - SHORTEST_PART + 1)
    )


def infinitive_of(form: str, guess: str, language: str) -> str | None:
    """The infinitive of a verb form, given the pipeline's guess. None when nothing bears one out."""
    lexicon = lexicon_of(language)
    endings = tuple(lexicon.infinitive_endings)
    if not endings:
        listed = base_form(form, language)
        return listed if listed == guess + guess[-1:] else guess  # the pipeline makes "instal" of "installed"
    is_passive = bool(lexicon.passive_ending) and form.endswith(lexicon.passive_ending)
    form = form.removesuffix(lexicon.passive_ending)
    listed = base_form(form, language)
    if listed in lexicon.auxiliaries:  # "hatte" is no form of "haten"
        return listed
    regular = [
        form.removesuffix(ending) + base
        for ending, base in lexicon.inflections.items()
        if form.endswith(ending)
    ]
    # The dictionary has one lemma a form, which may be a noun's ("contrôle") or a participle's.
    candidates = [*regular, listed if listed != form else "", guess, base_form(listed, language)]
    known = [word for word in candidates if word.endswith(endings) and base_form(word, language) == word]
    if known:
        is_sure = is_passive or (known[0] in regular and known[0] != form)
        return (
            known[0]
            if is_sure
            else max(known, key=lambda word: (word != form, known.count(word), word == guess))
        )
    # The Swedish pipeline doubles the last letter: "grundaa" for "grundat".
    return next((word for word in regular if guess in (word, word + word[-1:])), None)
