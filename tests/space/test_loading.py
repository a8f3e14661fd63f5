import pytest
import yaml

from study.errors import InputError
from study.files import shipped
from study.space.loading import load_space

SPACE = """\
task: {kind: kdao}
learner:
  learning_rate: 1e-5
baseline: {train_size: 200, positive_share: 0.25}
experiments:
  a: {adversarial_rate: [0, 0.1]}
profiles:
  quick: {seeds: 2, learner: {batch_size: 4}}
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def load_text(text=SPACE, *overrides, profile=None):
        (tmp_path / "my.yaml").write_bytes(text.encode())
        return load_space("my.yaml", profile, overrides)

    return load_text


@pytest.mark.parametrize(
    ("name", "profile"),
    [
        (path.stem, profile)
        for path in sorted(shipped("search_spaces").glob("*.yaml"))
        for profile in yaml.safe_load(path.read_text())["profiles"]
    ],
)
def test_shipped_spaces_load(name, profile):
    loaded = load_space(name, profile)
    assert loaded.name == f"{name}-{profile}"
    assert load_space(loaded.space.recorded()).space.recorded() == loaded.space.recorded(), (
        "a stored study can be launched again"
    )


def test_overrides_go_over_the_profile_and_that_over_the_rest(load):
    name, space = load(SPACE, "seeds=[7, 9]", "experiments.a.adversarial_rate=0.5")
    assert (name, space.seeds, space.experiments["a"].adversarial_rate) == ("my-quick", [7, 9], [0.5])
    assert (space.learner.learning_rate, space.learner.batch_size) == (1e-5, 4)


def test_a_file_saved_on_windows_is_the_same(load):
    assert load("\ufeff" + SPACE.replace("\n", "\r\n")) == load()


def test_another_kind_starts_from_its_own_defaults():
    space = load_space("imdb", "paper", ["learner.ngrams=1", "learner.kind=maxent"]).space
    assert {name: learner.ngrams for name, learner in space.learners().items()} == {"maxent": 1}


def test_each_model_has_its_own_settings():
    learners = load_space("imdb", "paper").space.learners()
    assert [(name, learner.learning_rate) for name, learner in learners.items()] == [
        ("google-bert/bert-base-cased", 1e-5),
        ("FacebookAI/roberta-base", 7e-6),
    ]
    with pytest.raises(InputError, match="lists its own models"):
        load_space("imdb", "paper", ["learner.model=other"])


@pytest.mark.parametrize("label", ["007", "no", "1.0", "NA"])
def test_labels_stay_text(load, label):
    assert load(SPACE, f"task={{kind: table, train: a.csv, positive: {label}}}").space.task.positive == label


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("learning_rate", "learning_rat", "my.yaml:3:3: learner.learning_rat: .* Did you mean 'learning_rate'"),
        ("batch_size", "batchsize", "my.yaml:8:31: .* Did you mean 'batch_size'"),
        ("profiles", "profile", "my.yaml:7:1: .* Did you mean 'profiles'"),
        ("kdao}", "kdoa}", "my.yaml:1:8: task.kind: .* Did you mean 'kdao'"),
        ("kdao}", "kdao, unit: sentense}", "my.yaml:1:20: task.unit: .* Did you mean 'sentence'"),
        ("0.1]", "10]", r"my.yaml:6:29: experiments.a.adversarial_rate.1: .* less than or equal to 1, not '10'"),
        ("1e-5", ".nan", "my.yaml:3:3: learner.learning_rate"),
        ("train_size: 200, ", "", "my.yaml:4:1: baseline.train_size: it is missing"),
        ("seeds: 2", "seeds: 0", "my.yaml:8:11: seeds: give a list"),
        ("adversarial_rate: [0, 0.1]", "arms: [randon]", "my.yaml:6:3: .* Did you mean 'random'"),
        ("profiles:", "  a: {}\nprofiles:", "my.yaml:7:3: a is already set at my.yaml:6:3"),
        ("0.1]", "0.1", r"my.yaml:6:\d+: this is not valid YAML"),
        ("seeds: 2", "mode: search", "search: it is missing"),
        ("seeds: 2", "mode: search, search: {learner: {batch_size: [0, 8]}}", "learner.batch_size"),
    ],
)
def test_a_mistake_gets_its_place_and_a_remedy(load, right, wrong, message):
    with pytest.raises(InputError, match=message):
        load(SPACE.replace(right, wrong))


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("learner.patiense=3", "--set learner.patiense=3: .* Did you mean 'patience'"),
        ("experiments.b.train_size=9", "no experiment 'b'"),
        ("seeds", "give a setting and its value"),
        ("learner=fast", "block of `key: value` settings"),
    ],
)
def test_a_bad_override_is_quoted(load, override, message):
    with pytest.raises(InputError, match=message):
        load(SPACE, override)


def test_unknown_names_get_the_nearest(load):
    with pytest.raises(InputError, match="Did you mean 'kdao'"):
        load_space("kdoa")
    with pytest.raises(InputError, match="Did you mean 'quick'"):
        load(profile="quik")


def test_aliases_cannot_blow_a_file_up(load):
    lines = ["a0: &a0 [x, x]", *(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]" for n in range(1, 12))]
    with pytest.raises(InputError, match="too large"):
        load("\n".join(lines))
