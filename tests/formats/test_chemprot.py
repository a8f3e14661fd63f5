import pytest

from study.errors import InputError
from study.formats.chemprot import Document, Entity, Relation, read_split

FILES = {
    "abstracts": '1\t"β" salt\tIt blocks ABC.\n2\tOther\tNothing.\n',
    "entities": "1\tT1\tCHEMICAL\t4\t8\tsalt\n1\tT2\tGENE-Y\t19\t22\tABC\n",
    "relations": "1\tCPR:4\tY \tINHIBITOR\tArg1:T1\tArg2:T2\n1\tCPR:2\tN \tREGULATOR\tArg1:T1\tArg2:T2\n",
}


def split(folder, old="", new=""):
    for part, content in FILES.items():
        (folder / f"chemprot_test_{part}_gs.tsv").write_text(content.replace(old, new), encoding="utf-8")
    return folder


def test_a_split(tmp_path):
    entities = {"T1": Entity("CHEMICAL", 4, 8), "T2": Entity("GENE-Y", 19, 22)}
    assert read_split(split(tmp_path)) == [
        Document(
            "1", '"β" salt It blocks ABC.', entities, [Relation("CPR:4", "T1", "T2"), Relation("CPR:2", "T1", "T2")]
        ),
        Document("2", "Other Nothing.", {}, []),
    ]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("19\t22", "18\t21", "entities_gs.tsv, line 2: characters 18 to 21"),
        ("Arg2:T2", "Arg2:T9", "relations_gs.tsv, line 1: .* no entity 'T9'"),
        ("1\tT2", "3\tT2", "PMID 3 is not in the abstracts"),
        ("2\tOther", "1\tOther", "twice"),
        ("\tNothing.", "", "abstracts_gs.tsv, line 2 .*2 fields, not 3"),
        (FILES["relations"], "", "is empty"),
    ],
)
def test_damage(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        read_split(split(tmp_path, old, new))


def test_a_missing_folder(tmp_path):
    with pytest.raises(InputError, match="study fetch chemprot"):
        read_split(tmp_path / "absent")


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("training", (1020, 25752, 6437, 777)),
        ("development", (612, 15567, 3558, 552)),
        ("test_gs", (800, 20828, 5744, 667)),
    ],
)
def test_real_splits(corpus, name, counts):
    documents = read_split(corpus(f"chemprot/chemprot_{name}"))
    groups = [relation.group for document in documents for relation in document.relations]
    entities = sum(len(document.entities) for document in documents)
    assert (len(documents), entities, len(groups), groups.count("CPR:3")) == counts
