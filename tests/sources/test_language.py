import pytest

from sayso.sources import read_domain


@pytest.fixture
def project(write):
    def project(language, *texts):
        write("bot/config.yml", f"language: {language}")
        examples = ", ".join(f"{{text: {text}}}" for text in texts)
        return write("bot/nlu.yml", f"nlu: [{{intent: go, examples: [{examples}]}}]").parent

    return project


@pytest.mark.parametrize(
    ("language", "text"), [("en", "купи акции tesla"), ("en", "买入 tesla"), ("ru", "γεια σου")]
)
def test_a_configs_language_must_fit_the_script(project, refusal, language, text):
    assert "--language" in refusal(path := project(language, text))
    assert read_domain(path, language).schema.language == language


def test_the_default_language_must_fit_it_too(write, refusal):
    assert "--language" in refusal(write("a.csv", "text,intent\nпривет,greet\n"))
    stated = write("domain.yaml", "{language: en, data: a.csv}")
    assert read_domain(stated).schema.language == "en"


@pytest.mark.parametrize(
    ("language", "texts"),
    [
        ("ru", ["купи tesla"]),
        ("ja", ["東京のホテルをスーパーで探して"]),
        ("zh", ["买入"]),
        ("ko", ["안녕"]),
        ("hi", ["namaste jī"]),
        ("en", ["news on nestlé", "say привет to me", "привет"]),
    ],
)
def test_a_fitting_language_passes(project, language, texts):
    assert read_domain(project(language, *texts)).schema.language == language


def test_a_domain_file_without_a_language_still_opens(write):
    [note] = read_domain(write("domain.yaml", "intents: {greet: {examples: [привет]}}")).notes
    assert "--language" in note
