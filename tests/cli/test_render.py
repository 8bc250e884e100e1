"""`render`'s options, and users' own templates."""

from pathlib import Path

import pdfplumber
import pytest
from support import ROOT, symlink

import shipctl
from shipctl.output.profile import Profile

NAME = '#read("x") <b>$1</b> {{ 7*7 }} [red] | * \\'


@pytest.fixture
def render(write, run):
    hull = "{ damage_capacity 50; engines 1; sensors 1 }"
    write(f"rules nights_dawn\nship '{NAME}' {hull}\nship 'Buoy' {hull}")
    return lambda *options: run("render", "test.ship", *options)


def test_one_ship_is_chosen_and_the_file_is_named(render):
    result = render("-o", "new/BUOY.MD", "--ship", "buoy")
    assert (result.code, result.out) == (0, "")
    assert "BUOY.MD" in result.err
    assert Path("new/BUOY.MD").read_text(encoding="utf-8").count("\n## ") == 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("-o out.docx", "must name a format"),
        ("-o out.pfd", "did you mean `.pdf`"),
        ("-o out.pdf --copies 0", "at least 1"),
        ("-o out.pdf --copies 999999999", "10,000"),
        ("-o out.png --dpi 9000", "from 36 to 600"),
        ("-o out.png --copies 2", "--copies would do nothing"),
        ("-o out.pdf --layout sheet --backs fold", "--backs would do nothing"),
        ("-o out.pdf --backs fold --back-shift 1,0", "--back-shift would do nothing"),
        ("-o out.pdf --backs long-edge --back-shift -7,0", "from -6 to 6"),
        ("-o out.pdf --backs long-edge --back-shift nan,0", "from -6 to 6"),
        ("-o out.pdf --backs long-edge --back-shift 1,5,2", "as in 1.5,-1"),
        ("-o out.md --theme low-ink", "--theme would do nothing"),
        ("-o out.pdf --template none.typ.j2", "there is no template"),
    ],
)
def test_a_job_that_cannot_be_done_is_refused(render, options, message):
    result = render(*options.split())
    assert result.code == 2 and message in result.err
    assert not list(Path().glob("out*"))


def test_python_is_told_of_a_wrong_choice():
    with pytest.raises(shipctl.Refusal, match="did you mean `letter`"):
        shipctl.render([], "out.pdf", paper="leter")


def test_exported_templates_print_the_same_until_they_are_changed(render, run):
    assert run("render", "--export-templates", "mine").code == 0
    render("-o", "ours.pdf")
    render("-o", "mine.pdf", "--template", "mine")
    assert Path("mine.pdf").read_bytes() == Path("ours.pdf").read_bytes()

    looks = Path("mine/looks.j2")
    looks.write_text(
        looks.read_text(encoding="utf-8").replace('"nights_dawn"', '"some_other_game"'),
        encoding="utf-8",
    )
    render("-o", "mine.png", "--template", "mine", "--ship", "Buoy", "--dpi", "36")
    render("-o", "ours.png", "--ship", "Buoy", "--dpi", "36")
    assert Path("mine.png").read_bytes() != Path("ours.png").read_bytes()
    assert run("render", "--export-templates", "mine").code == 2
    assert "some_other_game" in looks.read_text(encoding="utf-8")


def test_a_users_typst_prints_values_as_text_in_markup_strings_and_macros(render, write):
    write(
        """
        {% macro strong(text) %}*{{ text }}*{% endmacro %}
        {{ ships[0].name }}

        #text("{{ ships[0].name }}")

        #({{ ships[0] | typst }}).name

        {{ strong(ships[0].name) }}

        {{ "<&>" }}
        """,
        "mine.typ.j2",
    )
    assert render("-o", "out.pdf", "--template", "mine.typ.j2").code == 0
    assert pdfplumber.open("out.pdf").pages[0].extract_text().split("\n") == [NAME] * 4 + ["<&>"]


def test_a_users_cards_are_laid_out_on_the_paper_with_their_own_files(render, write):
    write('<svg xmlns="http://www.w3.org/2000/svg" width="5" height="5"/>', "art/logo.svg")
    write(
        """
        #set page(width: {{ size.width }}mm, height: {{ size.height }}mm)
        {% for ship in ships %}
        #page[#image("{{ file('logo.svg') }}") Card #metadata(none) <ship-end>]
        {% endfor %}
        """,
        "art/mine.typ.j2",
    )
    assert render("-o", "out.pdf", "--template", "art/mine.typ.j2", "--copies", "5").code == 0
    assert [page.extract_text().count("Card") for page in pdfplumber.open("out.pdf").pages] == [
        9,
        1,
    ]
    backless = render("-o", "out.pdf", "--template", "art/mine.typ.j2", "--backs", "fold")
    assert backless.code == 2 and "<ship-back>" in backless.err


@pytest.mark.parametrize(
    ("language", "out", "mistake", "message"),
    [
        ("md", "out.md", "{% if %}", "Expected an expression"),
        ("md", "out.md", "{{ ships[0].nmae }}", "nmae"),
        ("html", "out.html", "{{ ships[0].points / 0 }}", "division by zero"),
        ("html", "out.html", "{% include 'lost.j2' %}", "lost.j2"),
        ("typ", "out.pdf", "#nonsense", "unknown variable: nonsense"),
        ("typ", "out.png", '#read("/test.ship")', "file not found"),
    ],
)
def test_a_templates_mistake_is_reported_with_its_line(
    render, write, language, out, mistake, message
):
    name = f"mine.{language}.j2"
    write("{% for line in range(9) %}\nA line\n{% endfor %}\n{# and #}\n" + mistake + "\n", name)
    result = render("-o", out, "--template", name)
    assert result.code == 2 and f"{name}:5: " in result.err and message in result.err
    assert not list(Path().glob("out*"))


def test_a_template_of_the_wrong_language_is_refused(render, write):
    write("<p>", "mine.html.j2")
    assert "needs a .typ one" in render("-o", "out.pdf", "--template", "mine.html.j2").err


def test_the_manual_lists_all_that_a_template_sees_of_a_ship():
    manual = (ROOT / "docs" / "printing.md").read_text(encoding="utf-8")
    assert [field for field in Profile._fields if f"`{field}`" not in manual] == []


@pytest.mark.parametrize(
    ("template", "text", "out"),
    [
        ("mine.md", "Mine", "mine.md"),
        ("mine.html.j2", "{% include 'part.html' %}", "part.html"),
        ("mine.typ.j2", "#image(\"{{ file('logo.svg') }}\")", "logo.svg"),
    ],
)
def test_no_output_replaces_a_template_or_what_it_reads(render, write, template, text, out):
    write('<svg xmlns="http://www.w3.org/2000/svg" width="5" height="5"/>', out)
    write(text, template)
    before = Path(out).read_bytes()
    result = render("-o", out, "--template", template, "--ship", "Buoy")
    assert result.code == 2 and "would replace the input" in result.err
    assert Path(out).read_bytes() == before


def test_if_one_of_several_files_cannot_be_written_none_is(render, run):
    Path("card-2-buoy.svg").mkdir()
    assert render("-o", "card.svg").code == 2
    assert list(Path().glob("card*")) == [Path("card-2-buoy.svg")]

    Path("mine").mkdir()
    symlink("mine/ships.md.j2", "../new.ship")
    assert run("render", "--export-templates", "mine").code == 2
    assert len(list(Path("mine").iterdir())) == 1 and not Path("new.ship").exists()
