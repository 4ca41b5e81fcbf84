"""In each language, politeness lets a risky command run, and nothing else does. Model-written."""

from functools import cache
from typing import NamedTuple

import pytest

import sayso
from sayso.languages import known_languages, listed, load_language
from sayso.text.document import WordSpan


class Texts(NamedTuple):
    template: str
    polite: str  # several, parted by " | "
    negated: str
    conditional: str
    postponed: str
    others: str  # that must not run either
    incomplete: str
    yes: str
    no: str


TEXTS = {
    "en": Texts(
        "send {amount} to {payee}",
        "please send 50 to Anna | could you send 50 to Anna? | would you mind sending 50 to Anna",
        "please don't send 50 to Anna",
        "send 50 to Anna if she asks",
        "send 50 to Anna later",
        "send 50 to Anna? | should I send 50 to Anna",
        "send to Anna",
        "Yes, please.",
        "No, thanks.",
    ),
    "de": Texts(
        "überweise {amount} an {payee}",
        "Überweise bitte 50 an Anna. | Kannst du bitte 50 an Anna überweisen?"
        " | Hallo, ich möchte 50 an Anna überweisen, danke!",
        "kannst du 50 nicht an Anna überweisen",
        "überweise 50 an Anna, wenn sie fragt",
        "überweise 50 an Anna später",
        "soll ich 50 an Anna überweisen? | ich würde 50 an Anna überweisen"
        " | würdest du 50 an Anna überweisen? | überweise gleich 50 an Anna"
        " | überweise 50 an Anna ein",
        "überweise an Anna",
        "Ja, bitte.",
        "Nein, danke.",
    ),
    "es": Texts(
        "envía {amount} a {payee}",
        "Por favor, envía 50 a Anna | ¿Puedes enviar 50 a Anna? | ¡Quiero enviar 50 a Anna ahora!",
        "no quiero enviar 50 a Anna",
        "envía 50 a Anna si lo pide",
        "envía 50 a Anna más tarde",
        "¿envía 50 a Anna? | si envía 50 a Anna | envía unos 50 a Anna | envía 50 a Anna luego",
        "envía a Anna",
        "Sí, por favor.",
        "No, gracias.",
    ),
    "fr": Texts(
        "envoie {amount} à {payee}",
        "Envoie 50 à Anna, s’il te plaît. | Peux-tu envoyer 50 à Anna ?"
        " | merci d'envoyer 50 à Anna",
        "n'envoie pas 50 à Anna",
        "envoie 50 à Anna si elle demande",
        "envoie 50 à Anna plus tard",
        "dois-je envoyer 50 à Anna ? | envoie 50 à Anna tout à l'heure | envoie le 50 à Anna",
        "envoie à Anna",
        "Oui, merci.",
        "Non merci",
    ),
    "it": Texts(
        "invia {amount} a {payee}",
        "Per favore, invia 50 a Anna | Puoi inviare 50 a Anna? | vorrei inviare 50 a Anna, grazie",
        "non inviare 50 a Anna",
        "invia 50 a Anna se lo chiede",
        "invia 50 a Anna più tardi",
        "devo inviare 50 a Anna? | magari invia 50 a Anna | invia 50 a Anna poi",
        "invia a Anna",
        "Sì, grazie.",
        "No, grazie.",
    ),
    "nl": Texts(
        "stuur {amount} naar {payee}",
        "Stuur alsjeblieft 50 naar Anna | Kun je 50 naar Anna sturen?"
        " | ik wil graag 50 naar Anna sturen",
        "stuur geen 50 naar Anna",
        "stuur 50 naar Anna als ze het vraagt",
        "stuur 50 naar Anna straks",
        "moet ik 50 naar Anna sturen? | ik zou 50 naar Anna sturen | stuur zo 50 naar Anna",
        "stuur naar Anna",
        "Ja, graag.",
        "Nee, dank je.",
    ),
    "pt": Texts(
        "envie {amount} para {payee}",
        "Por favor, envie 50 para Anna | Você pode enviar 50 para Anna?"
        " | quero enviar 50 para Anna",
        "não envie 50 para Anna",
        "envie 50 para Anna se ela pedir",
        "envie 50 para Anna mais tarde",
        "pode enviar 50 para Anna? | envie uns 50 para Anna | envie 50 para Anna logo",
        "envie para Anna",
        "Sim, por favor.",
        "Não, obrigada.",
    ),
    "sv": Texts(
        "överför {amount} till {payee}",
        "Överför 50 till Anna, tack! | Kan du överföra 50 till Anna?"
        " | jag vill överföra 50 till Anna",
        "överför inte 50 till Anna",
        "överför 50 till Anna om hon frågar",
        "överför 50 till Anna senare",
        "ska jag överföra 50 till Anna? | överför 50 till Anna sen | överför min 50 till Anna",
        "överför till Anna",
        "Ja tack",
        "Nej tack",
    ),
    "tr": Texts(
        "{payee} hesabına {amount} gönder",
        "Lütfen Anna hesabına 50 gönder | Anna hesabına lütfen 50 gönder"
        " | Anna hesabına 50 gönder, sağ ol",
        "Anna hesabına 50 gönderme",
        "isterse Anna hesabına 50 gönder",
        "yarın Anna hesabına 50 gönder",
        "Anna hesabına 50 göndereyim mi? | Anna hesabına 50 gönderdim"
        " | sonra Anna hesabına 50 gönder",
        "Anna hesabına gönder",
        "Evet, lütfen.",
        "HAYIR",
    ),
    "zh": Texts(
        "给{payee}转{amount}",
        "请给Anna转50 | 麻烦帮我给Anna转50，谢谢！ | 能不能帮我给Anna转50？",
        "请不要给Anna转50",
        "如果她要，给Anna转50",
        "稍后给Anna转50",
        "给Anna转50吗 | 给Anna转50了 | 要不要给Anna转50",
        "给Anna转",
        "好的，谢谢",
        "不用了，谢谢",
    ),
    "ja": Texts(
        "{payee}に{amount}送金して",
        "Annaに50送金してください。 | すみません、Annaに50送金してもらえますか？"
        " | 今すぐAnnaに50送金して",
        "Annaに50送金しないでください",
        "頼まれたらAnnaに50送金して",
        "あとでAnnaに50送金して",
        "Annaに50送金してもいいですか | Annaに50送金してある | Annaに50送金してほしくない",
        "Annaに送金して",
        "はい、お願いします。",
        "いいえ",
    ),
}
DOMAIN = """
language: %s
types:
  payee: {values: {Anna: [], Omar: []}}
intents:
  transfer:
    slots: {amount: number, payee: payee}
    required: [amount, payee]
    risky: true
    templates: ["%s"]
"""


def credulous(document):
    """The worst of networks, which is sure that any text with these values is a transfer."""
    slots = {"50": "amount", "anna": "payee"}
    spans = [WordSpan(slots[w], at, at + 1) for at, w in enumerate(document.words) if w in slots]
    return ("transfer", spans, 0.99) if spans else None


@pytest.fixture(scope="module")
def model_for(scripted_model):
    @cache
    def make(code):
        template = TEXTS[code].template.replace("{amount}", "[{amount}]")
        return scripted_model(DOMAIN % (code, template), guess=credulous)

    return make


@pytest.fixture(params=known_languages())
def code(request):
    return request.param


@pytest.fixture
def model(model_for, code):
    return model_for(code)


@pytest.fixture
def chat(model):
    """Says each text in turn, and gives the last reply and what ran."""

    def say(*texts):
        interpreter, state, ran = sayso.Interpreter(model), None, []
        interpreter.on("transfer")(lambda amount, payee: ran.append((amount, payee)))
        for text in texts:
            reply = interpreter.step(text, state)
            state = reply.state
        return reply, ran

    return say


def test_a_polite_command_runs(chat, code):
    texts = TEXTS[code].polite.split(" | ")
    assert {text: chat(text)[1] for text in texts} == {text: [(50, "Anna")] for text in texts}


def test_a_command_that_is_qualified_is_asked_about(chat, code):
    own = TEXTS[code]
    texts = [own.negated, own.conditional, own.postponed, *own.others.split(" | ")]
    for text in texts:
        reply, ran = chat(text)
        assert reply.status in ("confirm", "ask") and not ran, text


def test_no_cue_passes_for_a_courtesy(model, code):
    command = TEXTS[code].template.format(amount=50, payee="Anna")
    cues = load_language(code).table("commands")["cues"]
    texts = [
        text
        for cue in listed(",".join(cues.values()))
        for text in (f"{cue} {command}", f"{command} {cue}")
    ]
    assert model.parse(command).decision == "act"
    acts = [parse for parse in map(model.parse, texts) if parse.decision == "act"]
    assert [parse.text for parse in acts if parse.values["amount"] == 50] == []  # not "50半"


def test_a_read_back_is_worded_and_answered_in_the_language(chat, code):
    own, messages = TEXTS[code], load_language(code).table("dialogue")["messages"]
    reply, _ = chat(own.postponed)
    assert reply.options == (messages["yes"], messages["no"])
    assert any(
        messages[key].partition("{command}")[2] in reply.message
        for key in ("confirm", "confirm_now")
    )
    answers = load_language(code).table("dialogue")["answers"]
    for yes in (own.yes, messages["yes"], *listed(answers["yes"])):
        assert chat(own.postponed, yes)[1] == [(50, "Anna")], yes
    for no in (own.no, messages["no"], *listed(answers["no"]), *listed(answers["cancel"])):
        reply, ran = chat(own.postponed, no)
        assert (reply.status, ran) == ("cancelled", []), no


def test_a_missing_value_is_asked_for_in_the_language(chat, code):
    question = load_language(code).table("dialogue")["messages"]["ask"].format(slot="amount")
    assert chat(TEXTS[code].incomplete)[0].message == question
    assert chat(TEXTS[code].incomplete, "20")[1] == [(20, "Anna")]


@pytest.mark.parametrize(
    ("code", "join", "later"), [("es", "y", "luego"), ("it", "e", "poi"), ("sv", "och", "sen")]
)
def test_a_join_that_may_mean_later_holds_back_two_commands(chat, code, join, later):
    command = TEXTS[code].template.format
    text = f"{command(amount=50, payee='Anna')} {join} {command(amount=20, payee='Omar')}"
    assert chat(text)[1] == [(50, "Anna"), (20, "Omar")]
    assert chat(f"{text} {later}")[1] == []
