"""A reader may edit any block. What the page then shows must describe the edited run."""

from edited import Edited

from perceptron_core import plots


def test_the_cycle_is_drawn_from_the_run_above_it():
    edit = {"max_epochs=5)": "max_epochs=9, fire_at_zero=True)"}
    names = Edited("beyond-xor", edit, until="cycle").names
    with plots.recording():
        drawn = plots.history(names["run"])
    assert names["run"].epochs == 9 and names["fig"].as_json() == drawn.as_json()
