"""Write a Result for a terminal, a program, a CI service or a browser. Users' text always stays text."""
