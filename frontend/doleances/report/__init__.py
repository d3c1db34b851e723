"""The findings of one or more maps, as a single HTML file that works offline and prints well."""

from doleances.report.document import report_html, write_report

__all__ = ["report_html", "write_report"]
