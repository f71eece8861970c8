% Reads the Prolog files that it is given, runs nothing in them, and exits with 1 if one has a syntax error.
% Loading a file would not do: that runs its directives, and with them the program.
:- module(aval_check_syntax, []).
:- use_module(library(prolog_source)).
:- initialization(check_files, main).

:- dynamic faulty/0.

check_files :-
    current_prolog_flag(argv, Files),
    forall(member(File, Files), declare_operators(File)),
    forall(member(File, Files), check_file(File)),
    ( faulty -> halt(1) ; halt(0) ).

% One file may use an operator that another declares.
declare_operators(File) :-
    setup_call_cleanup(open(File, read, In), declare_from(In), close(In)).

declare_from(In) :-
    repeat,
    read_term(In, Term, [syntax_errors(quiet), module(user)]),
    (   subsumes_term((:- op(_, _, _)), Term)
    ->  Term = (:- op(Priority, Type, Names)),
        catch(op(Priority, Type, user:Names), _, true)
    ;   true
    ),
    Term == end_of_file,
    !.

% This library keeps track of the operators that a file declares or imports.
check_file(File) :-
    absolute_file_name(File, Path),
    setup_call_cleanup(prolog_open_source(Path, In), read_terms(In), prolog_close_source(In)).

read_terms(In) :-
    style_check(-singleton),
    repeat,
    catch(prolog_read_source_term(In, Term, _, [syntax_errors(error)]), Error, note(Error)),
    Term == end_of_file,
    !.

note(Error) :-
    Error = error(syntax_error(_), _),
    print_message(error, Error),
    assertz(faulty).
