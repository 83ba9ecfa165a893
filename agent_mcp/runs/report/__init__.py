"""Each run's self-contained HTML report."""

from agent_mcp.runs.report.pages import current_report, render_run_list, report_path, write_report

__all__ = ["current_report", "render_run_list", "report_path", "write_report"]
