"""The Python that the page shows and runs."""

# The page writes the lines that set `table`, `features` and `data`. The workbench has the rest too.
SCRIPT = """\
from perceptron_core import averaged, confusion_table, load, plots, pocket, train
from perceptron_core.own import choose, read_table, split

## The examples
table = None
features = None
data = None
print(data)

## Split and scale
rows = split(data, test_share=0.3, seed=0)
print(rows)
rows.scaling()

## Training
epochs = max(1, min(30, 250_000 // len(data.y)))  # Fewer for a large table.
run = train(*rows.training, max_epochs=epochs, seed=0)
ending = "Converged" if run.converged else "Not converged"
print(f"{ending} after {run.epochs} epochs and {run.mistakes:,} updates.")
print(f"Epochs allowed for a table of this size: {epochs}.")

## Accuracy
best = pocket(run, most_rows=5000)
models = {"last": run.model, "pocket": best, "averaged": averaged(run)}
rows.accuracies(models)

## Can the averaged perceptron's score be trusted?
model = models["averaged"]
print(rows.checks(model))
print(rows.spread(lambda X, y: averaged(train(X, y, max_epochs=epochs, seed=0))))

## Confusion matrix of the averaged perceptron, on the test set
X_test, y_test = rows.test
confusion_table(y_test, model.predict(X_test), classes=data.classes)

## Weights on the scaled features
fig = plots.weights({"averaged perceptron": model.weights}, data.features)
rows.weights(models)

## Boundary of the averaged perceptron, among test examples
fig = rows.boundary(model)
"""
