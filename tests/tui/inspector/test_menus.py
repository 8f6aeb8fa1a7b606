from oni import DEMO
from tests.support import MODS, PC
from tests.tui.driving import inspector

RED, YELLOW = (255, 95, 95), (255, 215, 95)


def has_colour(pixels, colour):
    return (pixels[..., :3] == colour).all(axis=-1).any()


async def test_a_dialog_keeps_each_items_faults_apart_and_the_live_box_judges_a_title():
    options = {"game": PC, "size": (120, 40)}
    async with inspector(MODS / "menus", at="WMDDdialog_shed/1", **options) as screen:
        own, _, others = screen.pane("Text ").partition("about WMM_pm_weather/2")
        assert "✓ fits" in own
        assert "title-cut" not in own
        assert "title-cut" in others
        for fact in "dialog id 153", "pixels 300x160", "items 5", "cut items 2, 4":
            assert fact in screen.pane("Metrics")
        await screen.press("down", "t")
        assert "✗ cut: 234 of 90 px wide" in screen.pane("Live box")
        await screen.press("ctrl+u", *"Tidy")
        assert "✓ fits" in screen.pane("Live box")
        await screen.press("escape", ":", *"WMM_pm_weather/2", "enter")
        assert screen.pane("Text ").count("25 px past the bottom edge") == 2  # lint's, the player's


async def test_blocks_show_the_ink_of_a_wide_item():
    async with inspector(DEMO, at="WMDDoptions") as screen:
        await screen.press("v")
        assert len(set(screen.pane("Pixels"))) > 8


async def test_the_huds_picture_marks_only_faults():
    async with inspector(PC, at="IGHHhud_help_info") as screen:
        sound = screen.app.main.workbench.view.drawn()
        await screen.answer("o", MODS / "hud")
        faulty = screen.app.main.workbench.view.drawn()
    assert not (has_colour(sound, RED) or has_colour(sound, YELLOW))
    assert has_colour(faulty, YELLOW)
    assert (faulty[:, -1, :3] == RED).all()
