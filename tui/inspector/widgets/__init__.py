"""The parts that views and docks are made of."""
