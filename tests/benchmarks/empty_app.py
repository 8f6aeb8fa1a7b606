"""The yardsticks: an empty Textual app, and with `tree`, one that holds only a Tree."""

import sys

from textual.app import App


class Empty(App):
    def compose(self):
        if "tree" not in sys.argv:
            from textual.widgets import Static

            yield Static("Metrics")
            return
        from textual.widgets import Tree

        tree = Tree("Metrics")
        tree.root.expand()
        for number in range(30):
            tree.root.add_leaf(f"row {number}")
        yield tree


Empty().run()
