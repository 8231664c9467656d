"""The GM's manual, a folder of Markdown for each language. It lies in the package so that F1 can show it."""
