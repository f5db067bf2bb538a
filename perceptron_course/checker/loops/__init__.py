"""Judge a training loop. It starts from zeros, and may use any constant, positive learning rate.

- `reference`: the learning rule, and every result that it can give.
- `student_fit`: calls a student's `fit`, and reads its learning rate from one update.
- `diagnosis`: names the mistake in a `fit` that fails.
- `judge_fit` and `judge_log`: the judges of `fit`, whose order is free too, and of `accuracy_log`.
"""
