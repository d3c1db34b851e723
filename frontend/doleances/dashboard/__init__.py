"""The pages, in Dash. `wording` and `palette` import no Dash: the report uses them too."""
