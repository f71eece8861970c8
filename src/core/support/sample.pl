main :-
    read_line_to_string(user_input, Line),
    number_string(Number, Line),
    Double is Number * 2,
    writeln(Double).
