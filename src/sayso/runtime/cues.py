"""Words that change what a command means, by language. A parse must account for each of them."""

from functools import cache
from typing import NamedTuple

_LISTS = {
    "en": {
        "condition": "if when whenever once unless until till til provided providing assuming "
        "depending while before after soon case otherwise",
        "time": "tomorrow tonight later noon midnight monday tuesday wednesday thursday friday "
        "saturday sunday",
        "exception": "except excepting excluding exclude but apart besides aside other without",
        "negation": "no not never dont don didn doesn won shouldn cannot nor neither",
        "part": "half quarter third percent pct % double triple twice worth",
        "choice": "or either between",
        "joins": "and then also plus afterwards next",
        "fillers": "a an the my me i we us our you your it its this that these those of to for in "
        "on at with from by is are am be can could would will do s d ll m ve re please pls plz "
        "kindly just now right go ahead want wanna need like let lets hey hi hello ok okay thanks "
        "thank thx some another more so as um uh yeah yes well really very kind too here there "
        "have has had do does get got any all each every whole entire completely whatever still",
    },
    "de": {
        "condition": "wenn falls sobald sofern solange bevor nachdem",
        "exception": "ausser ausgenommen aber ohne",
        "negation": "nicht nie niemals kein keine keinen keinem keiner",
        "part": "hälfte prozent %",
        "choice": "oder zwischen",
        "joins": "und dann danach auch",
        "fillers": "der die das den dem ein eine einen mein meine meinen mir ich bitte mal jetzt",
    },
    "es": {
        "condition": "si cuando mientras antes después",
        "exception": "excepto salvo menos pero sin",
        "negation": "no nunca jamás ni",
        "part": "mitad %",
        "choice": "o entre",
        "joins": "y luego también",
        "fillers": "el la los las un una mi mis me de del a en por favor ahora quiero",
    },
    "fr": {
        "condition": "si quand lorsque dès avant après",
        "exception": "sauf excepté hormis mais sans",
        "negation": "ne n pas jamais ni",
        "part": "moitié %",
        "choice": "ou entre",
        "joins": "et puis ensuite aussi",
        "fillers": "le la les l un une des mon ma mes moi je de du d à s il te vous plaît veux",
    },
    "it": {
        "condition": "se quando appena finché prima dopo",
        "exception": "tranne eccetto salvo ma senza",
        "negation": "non mai né",
        "part": "metà %",
        "choice": "o oppure tra",
        "joins": "e poi anche",
        "fillers": "il lo la i gli le l un una mio mia mi di a in per favore ora voglio",
    },
    "nl": {
        "condition": "als wanneer zodra tenzij voordat nadat",
        "exception": "behalve uitgezonderd maar zonder",
        "negation": "niet nooit geen",
        "part": "helft procent %",
        "choice": "of tussen",
        "joins": "en dan daarna ook",
        "fillers": "de het een mijn me ik wil graag alsjeblieft nu",
    },
    "pt": {
        "condition": "se quando enquanto antes depois",
        "exception": "exceto salvo menos mas sem",
        "negation": "não nunca jamais nem",
        "part": "metade %",
        "choice": "ou entre",
        "joins": "e então também",
        "fillers": "o a os as um uma meu minha me de do da em por favor agora quero",
    },
    "tr": {
        "condition": "eğer ise önce sonra",
        "exception": "hariç dışında ama",
        "negation": "değil sakın asla",
        "part": "yarısı yarısını yüzde %",
        "choice": "veya yoksa",
        "joins": "ve ardından",
        "fillers": "bir bu şu benim bana lütfen şimdi",
    },
    "zh": {
        "condition": "如 若 假",
        "exception": "除 但",
        "negation": "不 别 勿 没",
        "part": "半 %",
        "choice": "或",
        "joins": "并 再 和 。 、",
        "fillers": "请 我 你 的 把 帮 吧 了 一 下",
    },
}


class Cues(NamedTuple):
    kinds: dict[str, str]  # word -> condition, time, exception, negation, part or choice
    joins: frozenset[str]  # what may stand between two commands
    fillers: frozenset[str]  # what says nothing of its own


@cache
def cues_for(language: str) -> Cues:
    lists = {kind: words.split() for kind, words in _LISTS.get(language, {}).items()}
    joins, fillers = lists.pop("joins", []), lists.pop("fillers", [])
    kinds = {word: kind for kind, words in lists.items() for word in words}
    return Cues(kinds, frozenset([*joins, *",;.&+"]), frozenset(fillers))
