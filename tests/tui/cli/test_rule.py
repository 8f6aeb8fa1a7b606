from oni.verify.lint import RULES


def test_a_rule_is_explained(run):
    lines = run("rule", "wrong-level").lines
    assert lines[0] == "wrong-level (error)"
    assert "only in the level that they name" in " ".join(lines)


def test_every_rule_is_listed_within_80_columns(run):
    lines = run("rule").lines
    assert {line.split()[0] for line in lines} >= RULES.keys()
    assert max(map(len, lines)) < 80
    assert [each["name"] for each in run("rule", "--json").json] == sorted(RULES)


def test_a_mistyped_name_gets_the_nearest(run):
    assert "did you mean overflow?" in run("rule", "overflw").refusal
