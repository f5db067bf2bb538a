"""A reader may edit any block. What the page then shows must describe the edited run."""

from edited import Edited


def test_another_gate_carries_through():
    """From zeros, OR takes 4 mistakes. Its bound is 27."""
    edit = {'X_and, y_and = gate("AND")': 'X_and, y_and = gate("OR")'}
    proof = Edited("convergence", edit | {"seeds = range(10)": "seeds = range(2)"})
    assert (proof.values["(R / gamma) ** 2:.0f"], proof.values["gamma:.3f"]) == ("27", "0.333")
    assert proof.values["run.mistakes"] == "4" and proof.values["len(seeds)"] == "2"
