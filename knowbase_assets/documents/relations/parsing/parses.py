"""Parsing a sentence with its mentions masked.

The parser makes more errors around names that it has not seen, so a mask puts a well-known one in their place.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import TYPE_CHECKING

from knowbase_assets.documents.concepts.values import NUMBER_METHODS, plain_form
from knowbase_assets.documents.languages.dictionary import base_form
from knowbase_assets.documents.languages.lexicon import Lexicon, language_module
from knowbase_assets.documents.model import Anchor
from knowbase_assets.documents.relations.model import VALUE_METHODS
from knowbase_assets.documents.relations.parsing.repairs import repair
from knowbase_assets.documents.relations.parsing.schemes import SCHEMES
from knowbase_assets.documents.relations.parsing.surface import Sentence
from knowbase_assets.documents.tree import Token, Word
from knowbase_assets.project.errors import KnowbaseError

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

BATCH_SIZE = 64
_UNUSED_COMPONENTS = ("ner", "senter", "sentencizer", "entity_ruler", "entity_linker", "textcat")
_PLAIN_WORD = re.compile(r"[^\W\d_]{2,}(-[^\W\d_]+)*")


def read(sentences: Sequence[Sentence], parser: Language, *, masked: bool = True) -> Iterator[list[Word]]:
    """The words of each sentence, joined in a tree."""
    from spacy.tokens import Doc

    def unparsed(sentence: Sentence) -> tuple[Doc, tuple[Sentence, list[Token]]]:
        tokens = _tokens(sentence, parser, masked)
        doc = Doc(
            parser.vocab,
            words=[token.shown for token in tokens],
            spaces=[token.end != following.start for token, following in pairwise(tokens)] + [False],
            sent_starts=[index == 0 for index in range(len(tokens))],
        )
        return doc, (sentence, tokens)

    docs = map(unparsed, sentences)
    parsed = parser.pipe(docs, as_tuples=True, batch_size=BATCH_SIZE, disable=_UNUSED_COMPONENTS)
    for doc, (sentence, tokens) in parsed:
        if not doc.has_annotation("DEP"):
            raise KnowbaseError(f"{parser.lang}_{parser.meta['name']}: this spaCy pipeline has no parser")
        yield _tree(doc, tokens, sentence)


def _tokens(sentence: Sentence, parser: Language, masked: bool) -> list[Token]:
    tokens: list[Token] = []
    plain = _plain_tokens(sentence, parser, sentence.hidden(all_brackets=masked))
    for within, run in groupby(plain, key=lambda token: token.within):
        if within and within.method == "list":
            names = sentence.lexicon.masks
            shown = names.get("Par") or names["Nom"].split(", ")[0]
            tokens.append(Token(shown, within.char_start, within.char_end, within))
        elif within and within.method in NUMBER_METHODS:
            tokens += _value_tokens(within, list(run), sentence, parser)
        elif within and masked:
            mask = _mask_for(sentence, within, [token.shown for token in tokens[-2:]])
            tokens.append(Token(mask, within.char_start, within.char_end, within))
        else:
            tokens += run
    return _with_masked_verbs(tokens, sentence.lexicon) if masked else tokens


def _value_tokens(value: Anchor, written: list[Token], sentence: Sentence, parser: Language) -> list[Token]:
    """A plain number stands for a bound, a sign or a range, which parsers take apart."""
    plain = plain_form(sentence.text_of(value), value.method, sentence.lexicon)
    if plain == sentence.text_of(value):
        return written
    within = None if value.method == "count" else value
    return [Token(token.text, value.char_start, value.char_end, within) for token in parser.tokenizer(plain)]


def _mask_for(sentence: Sentence, mention: Anchor, before: Sequence[str]) -> str:
    """The word that follows `before`: a common noun's head, or a well-known name."""
    lexicon = sentence.lexicon
    head = lexicon.head_of(sentence.text_of(mention))
    if sentence.is_open_ended(mention) and _PLAIN_WORD.fullmatch(head):
        return head.lower() if before and not lexicon.capitalizes_nouns else head.capitalize()
    second_last, last = ["", "", *before][-2:]
    after_mention = any(other.char_end == mention.char_start - 1 for other in sentence.mentions)
    after_modifier = second_last.lower() in lexicon.determiners and last.isalpha() and not after_mention
    is_modified_noun = after_modifier and (head.islower() or (lexicon.capitalizes_nouns and last.islower()))
    is_noun = is_modified_noun or last.lower() in lexicon.determiners
    if (is_noun or _is_common(head, sentence, opens=not before)) and _PLAIN_WORD.fullmatch(head):
        return head
    case = "Gen" if _is_s_genitive(sentence, mention) else sentence.case_of(mention)
    in_turn = lexicon.masks[case].split(", ")
    return in_turn[sentence.anchors.index(mention) % len(in_turn)]


def _is_s_genitive(sentence: Sentence, mention: Anchor) -> bool:
    """Where the dictionary lacks the word, a noun after it shows that its -s is an ending."""
    lexicon, written = sentence.lexicon, sentence.text_of(mention)
    if lexicon.case_endings or "Gen" not in lexicon.masks or not written.endswith("s"):
        return False
    if " " not in written and (listed := base_form(written, lexicon.code)):
        return listed != written.lower()
    return not mention.label.endswith("s") or any(
        other.char_start == mention.char_end + 1 and sentence.text_of(other).islower()
        for other in sentence.mentions
    )


def _is_common(word: str, sentence: Sentence, *, opens: bool) -> bool:
    """Where a capital proves nothing, the dictionary decides."""
    lexicon = sentence.lexicon
    if word.islower() or not (opens or lexicon.capitalizes_nouns):
        return word.islower()
    return bool(base_form(word if lexicon.capitalizes_nouns else word.lower(), lexicon.code))


def _with_masked_verbs(tokens: list[Token], lexicon: Lexicon) -> list[Token]:
    """A language's `masks.py` gives a well-known verb for one that its tagger may miss, and the infinitive."""
    masked, own = list(tokens), language_module(lexicon.code, "masks")
    for index in range(1, len(tokens) - 1) if own else ():
        token, after = tokens[index : index + 2]
        if not token.within and (mask := own.verb_mask(tokens[:index], token.shown, after, lexicon)):
            masked[index] = token._replace(shown=mask[0], lemma=mask[1])
    return masked


def _plain_tokens(sentence: Sentence, parser: Language, hidden: list[range]) -> Iterator[Token]:
    """The pipeline's own tokens, cut where a mention begins or ends inside one."""
    text, offset = sentence.text.replace("’", "'"), sentence.start
    anchors = [*sentence.counts, *sentence.anchors]
    owners = {at: mention for mention in anchors for at in mention.span}
    edges = {edge for mention in anchors for edge in (mention.char_start, mention.char_end)}
    edges |= {edge for span in hidden for edge in (span.start, span.stop)}
    for token in parser.tokenizer(text):
        if not token.is_space:
            first = offset + token.idx
            last = first + len(token)
            for start, end in pairwise([first, *sorted(edges.intersection(range(first + 1, last))), last]):
                if not any(start in span for span in hidden):
                    yield Token(text[start - offset : end - offset], start, end, owners.get(start))


def _tree(doc: Doc, tokens: list[Token], sentence: Sentence) -> list[Word]:
    words = [
        Word(
            index=parsed.i,
            start=token.start,
            end=token.end,
            text=sentence.section_text[token.start : token.end].lower().replace("’", "'"),
            lemma=token.lemma or parsed.lemma_.lower(),
            pos=parsed.pos_,
            features=parsed.morph.to_dict(),
            label=parsed.dep_.lower(),
            within=token.within,
        )
        for parsed, token in zip(doc, tokens, strict=True)
    ]
    for parsed, word in zip(doc, words, strict=True):
        if parsed.head.i != parsed.i:
            word.head = words[parsed.head.i]
            word.head.children.append(word)
    if sentence.lexicon.scheme != "universal":
        SCHEMES[sentence.lexicon.scheme](words)
    _join_mentions(words)
    for word in words if sentence.lexicon.case_endings else ():
        if word.mention and _is_name(sentence, word.mention):
            word.features["Case"] = sentence.case_of(word.mention)
    repair(words, sentence.lexicon)
    return words


def _is_name(sentence: Sentence, mention: Anchor) -> bool:
    is_found_noun = mention.method in ("noun", "list", *VALUE_METHODS)
    return not (is_found_noun or sentence.text_of(mention).split()[-1].islower())


def _join_mentions(words: list[Word]) -> None:
    """Makes each mention one phrase under its highest word, whatever the parser made of its insides."""
    for mention, run in groupby((word for word in words if word.within), key=lambda word: word.within):
        head, *others = sorted(run, key=lambda word: len(list(word.ancestors())))
        head.mention = mention
        for word in others:
            for child in list(word.children):
                child.attach(head, child.label)
            word.attach(head, "part")
