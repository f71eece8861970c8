% Starts a Prolog program: start.pl -- ENTRY ARGUMENT...
%
% By default swipl prints a prompt before it reads, carries on after a directive fails or raises an error, and
% then opens its top level. Here a program may start itself, by a directive or by initialization/1,2, or only define
% main/0. Either way it runs once, and a failure or an uncaught error ends it with status 1.
:- module(aval_start, []).
:- initialization(start, main).

:- dynamic loading/0, defines_main/1, main_goal/1, has_run/0.
:- multifile user:term_expansion/2, user:message_hook/3.

start :-
    current_prolog_flag(argv, [Entry|Arguments]),
    set_prolog_flag(argv, Arguments),
    prompt(_, ''),
    assertz(loading),
    load_files(user:Entry, []),
    forall(forgotten_module(Entry, File), use_module(user:File)),
    retractall(loading),
    ( goal_to_run(Goal) -> run(Goal) ; true ),
    halt(0).

% Judges that compile all of a program's files together let it use a module that it never loads.
forgotten_module(Entry, File) :-
    \+ has_run,
    file_directory_name(Entry, Folder),
    directory_files(Folder, Names),
    member(Name, Names),
    file_name_extension(_, pl, Name),
    absolute_file_name(Name, File, [relative_to(Folder)]),
    \+ source_file(File),
    setup_call_cleanup(open(File, read, In), read_term(In, First, [syntax_errors(quiet)]), close(In)),
    subsumes_term((:- module(_, _)), First).

goal_to_run(Goal) :- main_goal(Goal).
% A program that has read or written as it loaded has started itself, whatever its goal is called.
goal_to_run(Module:main) :- \+ has_run, character_count(user_output, 0), defines_main(Module).

run(Goal) :-
    (   catch(Goal, Error, give_up(Error))
    ->  true
    ;   print_message(error, format('~q failed', [Goal])),
        halt(1)
    ).

% From version 9.3, halt/1 works by throwing this.
give_up(unwind(How)) :- !, throw(unwind(How)).
give_up(Error) :-
    print_message(error, unhandled_exception(Error)),
    halt(1).

note_run :- ( has_run -> true ; assertz(has_run) ).

expand((:- initialization(Goal, main)), Module, []) :- asserta(main_goal(Module:Goal)).
expand((main :- Body), Module, (main :- aval_start:note_run, Body)) :- assertz(defines_main(Module)).
expand(=>(main, Body), Module, =>(main, (aval_start:note_run, Body))) :- assertz(defines_main(Module)).

is_fatal(error(_, _), error).
is_fatal(unhandled_exception(_), _).
is_fatal(goal_failed(directive, _), _).
is_fatal(initialization_error(_, _, _), _).
is_fatal(initialization_failure(_, _), _).

% A library may complain as it loads and still work, as when its optional C part is not installed.
loading_library :-
    prolog_load_context(module, Module),
    \+ module_property(Module, class(user)).

user:term_expansion(Term, Expanded) :-
    loading,
    nonvar(Term),
    prolog_load_context(module, Module),
    expand(Term, Module, Expanded).

user:message_hook(Message, Kind, Lines) :-
    loading,
    is_fatal(Message, Kind),
    \+ loading_library,
    print_message_lines(user_error, kind(error), Lines),
    halt(1).
