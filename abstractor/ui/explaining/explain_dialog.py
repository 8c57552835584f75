"""Why a report has its concepts and labels."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QSplitter, QTabWidget, QWidget

from abstractor.codebook.model import Codebook
from abstractor.extraction.concepts.diagram import Node, flow
from abstractor.extraction.concepts.finding import Finding
from abstractor.study.review.report import Review
from abstractor.ui.explaining.diagram_view import DiagramView, account
from abstractor.ui.explaining.graph import graph
from abstractor.ui.explaining.mention_text import MentionText
from abstractor.ui.widgets.dialogs import Dialog
from abstractor.ui.widgets.plain_text import label
from abstractor.ui.widgets.theme import Theme

HINT = "Blue counts, amber needs a look, and what is struck out does not count. Arrow keys or a click follow a path."


class ExplainDialog(Dialog):
    def __init__(
        self, parent: QWidget, theme: Theme, review: Review, codebook: Codebook, findings: list[Finding]
    ) -> None:
        super().__init__(parent, "Concepts and labels", f"{review.name}, by {codebook.title}")
        values: Mapping[str, str] = {key: state.value for key, state in review.rows[0].fields.items()}
        self._flows = [flow(codebook, review.text.text, findings, values, idle) for idle in (False, True)]
        self.text = MentionText(theme)
        self.text.show_text(review.text.text, (span for found in findings for span in found.spans))
        self.text.clicked.connect(self._choose_at)
        self.flow, self.graph = DiagramView("Flow", theme), DiagramView("Graph", theme)
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.addTab(self.flow, "&Flow")
        self.tabs.addTab(self.graph, "&Graph")
        self.tabs.tabBar().setDrawBase(False)
        self.idle = QCheckBox("Show the &rules that did not fire")
        self.tabs.setCornerWidget(self.idle)
        splitter = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False)
        splitter.addWidget(self.text)
        splitter.addWidget(self.tabs)
        splitter.setSizes([300, 940])
        self.column.addWidget(splitter, 1)
        self.account = label(style="muted", wrap=True)
        self.account.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.column.addWidget(self.account)
        self.end_with("Close", can_cancel=False)
        for view in (self.flow, self.graph):
            view.chosen.connect(self._show_node)
        self.idle.toggled.connect(self._show_flow)
        self.tabs.currentChanged.connect(self._change_view)
        self.graph.show_diagram(graph(codebook, review.name, values, self._flows[0]))
        self._show_flow(False)
        self.resize(1280, 660)

    @property
    def _view(self) -> DiagramView:
        return self.graph if self.tabs.currentWidget() is self.graph else self.flow

    def _show_flow(self, idle: bool) -> None:
        self.flow.show_diagram(self._flows[idle])
        self.flow.setFocus()

    def _change_view(self) -> None:
        self.idle.setVisible(self._view is self.flow)
        self._view.choose(self._view.current)
        self._view.setFocus()

    def _show_node(self, node: Node | None) -> None:
        self.text.light(node)
        self.account.setText(account(node) if node else HINT)

    def _choose_at(self, offset: int) -> None:
        nodes = self._view.diagram.nodes
        there = (key for key, node in nodes.items() if any(s.start <= offset <= s.end for s in node.spans))
        self._view.choose(min(there, key=lambda key: key[0], default=None))
