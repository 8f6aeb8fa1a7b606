"""Every text as the player sees it, with lint's verdict, in one web page."""

from oni.export.report.rendering import Heading, html_report

__all__ = ["Heading", "html_report"]
