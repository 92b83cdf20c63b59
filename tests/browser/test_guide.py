"""The guide in Chromium, on the full atlas and, in a second tab, the small one."""

from urllib.parse import urlsplit

import pytest

import atlas
from atlas.server.guide.style import GREEN, ORANGE, STYLE, VERMILION, YELLOW
from tests.matching.players import play

# Whatever a page, a query or the Browser's own splitting of statements might take for code.
SUBJECT = """<img src=x onerror=alert(1)> Zoë's "m"; \\u0022 $limit // \\"""


@pytest.fixture(scope="module")
def tab(open_tab, full_home):
    return open_tab(full_home)


@pytest.fixture(scope="module")
def small_tab(open_tab, small_home):
    return open_tab(small_home, "B12-A10-A00")


def captions(programs):
    return {f"{rank} {name}" for rank, name in programs.select("rank", "name").iter_rows()}


def test_logging_in_draws_wslg_and_its_good_neighbours(tab, full):
    expected = {"0 A10-B01"} | captions(full.neighbors(0, good=True, limit=9))
    assert tab.picture().captions("Program") == expected
    assert tab.draw().captions("Program") == expected


def test_the_lineage_of_rank_24_is_coloured_by_class(tab, full):
    tab.turn_to(2)
    picture = tab.draw()
    expected = captions(full.lineage(24)) | captions(full.lineage(24, "behavior"))
    assert picture.captions("Program") == expected
    colors = {node["caption"].split()[0]: node["color"] for node in picture.nodes}
    assert [colors[rank] for rank in ("0", "9", "24")] == [GREEN, YELLOW, ORANGE]
    standing_out = [link for link in picture.links if link["color"] == VERMILION]
    assert len(standing_out) == len(full.key_mutations(24)) > 0


def test_the_key_mutations_hang_together(tab):
    tab.turn_to(3)
    picture = tab.draw()
    assert len(picture.links) == len(picture.nodes) - 1
    assert sum(link["type"] == "KEY_MUTATION" for link in picture.links) >= 8


def test_a_motif_spreads_from_one_program(tab, full):
    tab.turn_to(4)
    picture = tab.draw()
    (motif,) = picture.captions("Motif")
    assert len(picture.captions("Program")) == len(picture.links) == 14
    assert picture.captions("Program") <= captions(full.programs(motif=motif, network=True))
    assert [link["type"] for link in picture.links].count("EXPRESSES") == 1


def test_each_subgroup_shows_the_whole_name_of_its_best_program(tab, full):
    tab.turn_to(5)
    picture, subgroups = tab.draw(), full.subgroups()
    assert picture.captions("Subgroup") == {f"subgroup {one}" for one in subgroups["subgroup"]}
    assert {one.split()[1] for one in picture.captions("Program")} == set(subgroups["best"])


def test_with_nothing_stored_the_strategy_slide_says_what_to_do(tab):
    tab.turn_to(6)
    assert '"No match is stored. Run `atlas match FILE`' in tab.draw().text


def test_the_last_slide_draws_a_path(tab, full):
    tab.turn_to(7)
    assert len(tab.draw(other=5108).nodes) == len(full.path(0, 5108))
    assert tab.page.get_by_test_id("pagination-8").count() == 0


def test_expanding_a_hub_adds_only_its_first_neighbours(tab, full):
    assert full.show(0)["degree"].item() > 1000
    tab.turn_to(2)
    assert len(tab.draw(program="A10-B01").nodes) == 1
    tab.frame.locator("g.node").click()
    tab.frame.get_by_test_id("vizInspector").get_by_text("wiring_length").wait_for()
    tab.frame.locator("g.node").dblclick()
    tab.frame.locator("g.node").nth(1).wait_for()
    picture = tab.picture()
    assert 10 < len(picture.nodes) <= 41
    assert len(picture.links) <= 40


def test_another_home_opens_on_the_program_asked_for(small_tab, small):
    assert small_tab.picture().captions("Program") >= captions(small.lineage("B12-A10-A00"))
    assert {link["type"] for link in small_tab.picture().links} >= {"PERFORMANCE_PARENT"}


def test_a_stored_subject_is_drawn_whatever_its_name(small_tab, small):
    trials = play("A10-B20-B02", trials=800, subject=SUBJECT)
    try:
        small.save(atlas.match(trials, max_states=3))
        small_tab.turn_to(6)
        picture = small_tab.draw(subject=SUBJECT, limit=1)
    finally:
        small.delete_subject(SUBJECT)
    (caption,) = picture.captions("Subject")
    assert caption.startswith("<img src=x")
    assert small_tab.page.locator("img[src=x]").count() == 0
    assert picture.captions("Program") == captions(small.lineage("A10-B20-B02"))


def test_the_style_outlasts_a_reload_and_has_nothing_made_up(tab):
    tab.page.reload()
    tab.form.wait_for()
    assert len(tab.picture().nodes) == 10
    style = tab.page.evaluate("JSON.parse(localStorage.getItem('neo4j.grass'))")
    assert set(style) - {"node", "relationship", "node.*", "relationship.*"} == set(STYLE)


def test_no_request_leaves_the_machine(tab, small_tab):
    for one in (tab, small_tab):
        places = {urlsplit(address.removeprefix("blob:"))[:2] for address in one.addresses}
        assert sorted(scheme for scheme, _ in places) == ["http", "ws"]
        assert all(host.startswith("127.0.0.1:") for _, host in places)
        assert one.errors == []
