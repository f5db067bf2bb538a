"""Where `plots` still finds the neuron."""

from .perceptron import Perceptron

__all__ = ["Perceptron"]
