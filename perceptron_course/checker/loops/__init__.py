"""Judge a training loop, which has many right answers: its start, rate and order are free.

- `reference`: the learning rule, and every result that it can give.
- `probes`: reads the start and the rate of a student's `fit` from its results.
- `diagnosis`: names the mistake in a `fit` that fails.
- `judge_fit` and `judge_log`: the judges of `fit` and of `accuracy_log`.
"""
