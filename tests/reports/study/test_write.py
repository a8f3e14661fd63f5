import shutil
import subprocess
import sys

import pandas as pd
import pytest
import yaml

from study.analysis.findings import analyse
from study.reports.study.write import write_report
from tests.analysis.studies import HUMP, RATES, imdb_like, kdao_like, noisy, results_of, runs_of
from tests.reports.browser import needs_chromium, watched_page

AWKWARD = ["=1+1", "</script><img src=x onerror=alert(1)>", r"[a]\input{x} 50% & $x^2$ _#~ <b>é 中 %{y}"]


def written(results, folder, **options):
    return write_report(analyse(results), folder, **{"static_figures": False} | options).parent


def awkward():
    runs = pd.concat([runs_of(noisy(HUMP, seed=seed), RATES, AWKWARD[2], arm=arm) for seed, arm in enumerate(AWKWARD)])
    trials = pd.DataFrame({"trial": range(3), "error": AWKWARD, "delta": -0.5})
    return results_of(runs, name=AWKWARD[1], keys=["arm"], arm="arm", notes=AWKWARD, trials=trials)


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    studies = {"kdao": kdao_like(), "imdb": imdb_like(), "awkward": awkward()}
    studies["one seed"] = results_of(runs_of(noisy(HUMP, seeds=1)))
    return {name: written(results, tmp_path_factory.mktemp(name)) for name, results in studies.items()}


def test_the_files_and_their_columns(folders):
    folder = folders["kdao"]
    names = {"trials.csv", "summary.csv", "windows.csv", "report.html", "tables.tex", "study.yaml"}
    assert {path.name for path in folder.iterdir()} == names
    summary, windows = pd.read_csv(folder / "summary.csv"), pd.read_csv(folder / "windows.csv")
    assert " ".join(summary).startswith(
        "experiment arm test_set axis value metric n failed mean se delta p p_paper stars"
    )
    assert " ".join(windows[windows.columns[3:]]).startswith(
        "axis metric verdict low high low_min low_max high_min high_max open_ended peak peak_gain"
    )
    assert windows.query("metric == 'f1'")["verdict"].tolist()[:3] == ["gain", "harm", "none"]
    assert yaml.safe_load((folder / "study.yaml").read_text()) == kdao_like().record


def test_text_is_no_formula_and_numbers_stay_numbers(folders):
    trials = pd.read_csv(folders["awkward"] / "trials.csv")
    assert (trials["error"].tolist(), trials["delta"][0]) == (["'=1+1", *AWKWARD[1:]], -0.5)
    assert pd.read_csv(folders["awkward"] / "summary.csv")["arm"][0] == "'=1+1"


@pytest.mark.skipif(not shutil.which("Rscript"), reason="needs R")
def test_r_reads_the_numbers_as_numbers(folders):
    script = """s <- read.csv("summary.csv"); w <- read.csv("windows.csv")
    cat(nrow(s), is.numeric(s$p), is.numeric(w$low), is.logical(w$open_ended))"""
    done = subprocess.run(["Rscript", "-e", script], cwd=folders["kdao"], capture_output=True, text=True)
    assert done.stdout == "140 TRUE TRUE TRUE", done.stderr


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
@pytest.mark.parametrize("name", ["kdao", "imdb", "awkward", "one seed"])
def test_the_tables_compile_and_fit_the_page(folders, name, tmp_path):
    shutil.copy(folders[name] / "tables.tex", tmp_path)
    paper = r"\documentclass{article}\usepackage{booktabs}\begin{document}\input{tables}\end{document}"
    (tmp_path / "paper.tex").write_text(paper)
    done = subprocess.run(
        ["pdflatex", "-halt-on-error", "paper"], cwd=tmp_path, capture_output=True, stdin=subprocess.DEVNULL
    )
    log = done.stdout.decode(errors="replace")
    assert done.returncode == 0, log
    assert "Float too large" not in log
    assert name == "awkward" or "Overfull" not in log


@needs_chromium
def test_the_page_draws_its_figures_offline_and_shows_text_as_text(folders):
    pages = [(folders[name] / "report.html").as_uri() for name in ("kdao", "awkward")]
    with watched_page() as (page, errors, requests):
        page.goto(pages[0])
        page.wait_for_selector("body[data-drawn='5']")
        assert page.inner_text("h1").startswith("Use h-adversarial rate")
        # Five metrics, each with 29 runs and 6 means; all but recall have a window.
        first = page.locator(".plot").first
        assert first.locator(".scatterlayer .point").count() == 5 * (29 + 6)
        assert first.locator(".shapelayer path").count() == 4
        assert all(text in page.inner_text("main") for text in ("the loss is not finite", "study launch kdao"))
        page.goto(pages[1])
        page.wait_for_selector("body[data-drawn='1']")
        assert page.locator(".legendtext").all_text_contents() == AWKWARD
        assert page.locator(".xtitle").text_content() == AWKWARD[2]
        assert page.locator("p.note").all_inner_texts() == AWKWARD
    assert (errors, requests) == ([], pages)


@needs_chromium
def test_the_page_fits_a_phone_a_keyboard_and_paper(folders):
    overflow = "[...document.querySelectorAll('html, .scroll, .plot')].some(e => e.scrollWidth > e.clientWidth + 1)"
    with watched_page() as (page, errors, _):
        page.set_viewport_size({"width": 1280, "height": 720})
        page.goto((folders["kdao"] / "report.html").as_uri())
        page.wait_for_selector("body[data-drawn='5']")
        assert page.locator(".advice dt").all_inner_texts() == [
            "Score",
            "How sure",
            "What was tried",
            "Finding",
            "Also",
            "Next",
        ]
        assert page.evaluate("document.querySelector('.advice').getBoundingClientRect().bottom") < 720
        terms = page.locator("dfn").all_inner_texts()
        assert terms[0] == "h-adversarial" and len(terms) == len(set(terms))

        page.locator("#figure-4 .sources a").first.press("Enter")
        assert page.inner_text(":target").startswith(page.inner_text("#figure-4 .sources a >> nth=0"))
        links = page.locator("figure a:not([href^='#'])").evaluate_all("all => all.map(a => a.getAttribute('href'))")
        assert {"summary.csv", "tables.tex"} == set(links)
        with page.expect_download() as saved:
            page.locator("#figure-2").get_by_role("button", name="SVG").press("Enter")
        assert "Positive h-affable rate" in saved.value.path().read_text()

        page.set_viewport_size({"width": 390, "height": 800})
        page.wait_for_selector("body[data-drawn='5'] .stacked")
        assert not page.evaluate(overflow)
        plot = page.locator(".plot").first
        plot.evaluate("plot => plot.scrollIntoView()")
        before, touch = page.evaluate("scrollY"), page.context.new_cdp_session(page)
        touch.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
        for kind, y in [("touchStart", 400), *(("touchMove", y) for y in range(380, 180, -20)), ("touchEnd", 0)]:
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": 200, "y": y}] * bool(y)})
        page.wait_for_function("before => scrollY > before + 100", arg=before, timeout=10_000)

        page.emulate_media(media="print")
        figure = page.locator("#figure-1", has=page.locator("h3"))
        assert figure.evaluate("figure => getComputedStyle(figure).breakInside") == "avoid"
    assert errors == []


@needs_chromium
def test_static_figures_replace_those_of_an_earlier_report(tmp_path, capsys):
    pytest.importorskip("kaleido")
    (tmp_path / "figures").mkdir()
    for name in ("report-figure-7.svg", "figure-1.svg"):
        (tmp_path / "figures" / name).touch()
    runs = pd.concat([runs_of(noisy(HUMP), RATES, axis) for axis in ("adversarial_rate", "dropout")])
    figures = written(results_of(runs), tmp_path, static_figures=True) / "figures"
    assert capsys.readouterr().err == ""
    assert len(list(figures.iterdir())) == 5
    assert (figures / "figure-1.svg").exists()
    assert 'href="figures/report-figure-2.pdf"' in (tmp_path / "report.html").read_text()
    assert (figures / "report-figure-2.pdf").read_bytes().startswith(b"%PDF")
    second = (figures / "report-figure-2.svg").read_text(encoding="utf-8")
    assert ("Dropout" in second, "h-adversarial" in second) == (True, False)


@pytest.mark.parametrize("lacking", ["kaleido", "Chrome"])
def test_without_a_painter_there_is_one_notice_and_a_page(lacking, tmp_path, monkeypatch, capsys):
    if lacking == "kaleido":
        monkeypatch.setitem(sys.modules, "kaleido", None)
    else:
        pytest.importorskip("kaleido")
        monkeypatch.setenv("BROWSER_PATH", str(tmp_path / "no-browser"))
    assert (written(results_of(runs_of(noisy(HUMP))), tmp_path, static_figures=True) / "report.html").exists()
    (notice,) = capsys.readouterr().err.splitlines()
    assert lacking in notice


def test_a_new_report_removes_the_worth_table_of_an_earlier_release(tmp_path):
    (tmp_path / "report.html").write_text('<a href="worth.csv">worth.csv</a>')
    (tmp_path / "worth.csv").write_text("worth\n1\n")
    assert not (written(awkward(), tmp_path) / "worth.csv").exists()
