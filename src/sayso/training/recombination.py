"""Finding which parts of a risky intent's sentences mean the same in any of them."""

from collections import defaultdict
from collections.abc import Container, Sequence

from sayso.decision.proof import Symbols, is_slot, lead_key, parts_of
from sayso.decision.wording import Recombination
from sayso.domain.phrasebook import Phrasebook
from sayso.domain.schema import Intent, spoken
from sayso.text.words import words_of

Part = tuple[str, ...]
LinksOf = dict[Part, set[tuple[Part, ...]]]  # each sentence's links, by its head


def recombination_of(
    sentences: Sequence[Symbols], direct: Container[Part], intent: Intent, book: Phrasebook
) -> Recombination:
    """Only the `direct` ones can show that a head is enough: "delete {pet}'s visit" does not."""
    links_of: LinksOf = defaultdict(set)
    direct_links_of: LinksOf = defaultdict(set)
    for symbols in sentences:
        first, rest = parts_of(symbols, book)
        if rest:
            links_of[tuple(first)].add(own := tuple(map(tuple, rest)))
            if tuple(symbols) in direct:
                direct_links_of[tuple(first)].add(own)
    types = {f"{{{name}}}": slot.type for name, slot in intent.slots.items()}
    optional = types.keys() - {f"{{{name}}}" for name in intent.required}
    heads, links = _free_parts(links_of, direct_links_of, optional, book)

    # A word that stands alone after a slot, at the end, is its unit: "2 seats".
    units: set[Part] = {link for link in links if len(link) == 2 and book.is_content(link[1])}
    units = {(slot, word.removesuffix(book.plural_ending) or word) for slot, word in units}
    leads = {link[2:] if link[:2] in units else link[1:] for link in links if _is_inner(link)}
    leads = {lead for lead in leads if len(lead) > 1}
    leads |= {
        (*words_of(spoken(name)), f"{{{name}}}") for name in intent.slots if not book.verb_is_last
    }
    # Words that bring in either of two slots of one type tell neither.
    leads = _unambiguous({tuple(lead_key(lead, book).split()) for lead in leads}, types)
    links = {
        link
        for link in _unambiguous(links, types)
        if len(link) < 3 or not _is_inner(link) or (len(link) == 3 and link[:2] in units)
    }
    # A sentence may end after any slot that needs no word after it.
    ends = {lead[-1] for lead in leads} | {head[-1] for head in heads}
    links |= {
        (slot,) for slot in types if slot in ends or list(types.values()).count(types[slot]) == 1
    }

    needs = {}
    verbs = {head[:-1] for head in heads}
    for head in heads:
        # "limit buy" says more than "buy" does, and may promise the slots that it always has.
        words = {word for word in head if book.is_content(word)}
        says_more = any({w for w in other if book.is_content(w)} < words for other in verbs)
        always = set.intersection(*({link[0] for link in own} for own in links_of[head]))
        needs[head] = frozenset(always & optional if says_more else ())
    # A head that ends in its verb may go on with the first slot of any other such head.
    plain = [
        head for head in heads if book.is_content(head[-2]) and not any(map(is_slot, head[:-1]))
    ]
    for head in plain:
        for slot in {other[-1] for other in plain if len(other) == 2}:
            if types[slot] != types[head[-1]] and optional.isdisjoint([slot, head[-1]]):
                needs.setdefault((*head[:-1], slot), needs[head])
    complete = [each for each in sentences if types.keys() - optional <= set(each)]
    return Recombination(
        {" ".join(head): needed for head, needed in needs.items()},
        frozenset(map(" ".join, links)),
        frozenset(map(" ".join, leads)),
        frozenset(map(" ".join, units)),
        fewest_slots=min((sum(map(is_slot, each)) for each in complete), default=0),
    )


def _free_parts(
    links_of: LinksOf, direct_links_of: LinksOf, optional: set[str], book: Phrasebook
) -> tuple[list[Part], set[Part]]:
    """The heads that carry the command alone, and the links that therefore do not.

    "unlock {card}" shows that "unlock" needs nothing more. "turn {card} back on" does not.
    Words that add an optional slot to a required one go when it does, and so carry no command.
    """
    heads: list[Part] = []
    links: set[Part] = set()

    def adds_nothing(link: Part) -> bool:
        if not _is_inner(link):
            return len(link) == 1
        # After a slot, a word besides the next one's preposition may be the verb's: "off at".
        is_plain = len(link) == 2 or (
            not book.is_content(link[1]) and link[2] not in book.function_words
        )
        is_extra = link[-1] in optional and link[0] not in optional
        return link in links or (is_plain and (is_extra or not any(map(book.is_content, link))))

    while found := [
        head
        for head, sentences in sorted(direct_links_of.items())
        if head not in heads and any(all(map(adds_nothing, own)) for own in sentences)
    ]:
        heads += found
        links.update(link for head in found for own in links_of[head] for link in own)
    # What brings in a slot may follow a free head, whichever head it came with.
    links.update(
        link for own in links_of.values() for each in own for link in each if _is_inner(link)
    )
    # A link that holds a command word belongs to its own sentence.
    commands = {next(filter(book.is_content, head)) for head in heads if len(head) == 2}
    return heads, {link for link in links if commands.isdisjoint(link[1:]) or link[-1] in optional}


def _is_inner(link: Part) -> bool:
    return len(link) > 1 and is_slot(link[-1])


def _unambiguous(parts: set[Part], types: dict[str, str]) -> set[Part]:
    slots: dict[tuple[Part, str], set[str]] = defaultdict(set)
    for part in filter(_is_inner, parts):
        slots[part[:-1], types[part[-1]]].add(part[-1])
    return {p for p in parts if not _is_inner(p) or len(slots[p[:-1], types[p[-1]]]) == 1}
