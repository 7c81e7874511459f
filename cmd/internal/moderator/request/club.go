package request

import (
	"cmp"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/mailer/quote"
	"github.com/induna/induna/templates"
)

// ForClub is everything that a letter asks for, if it answers none about a game.
type ForClub struct {
	command.Reading
	// Typed is the letter with its keys taken out.
	Typed []string
	// Answer replies to what anyone may ask: HELP, RULES and queries about a game's rules. Asks is true if any of those was.
	Answer templates.Letter
	Asks   bool
	// Games are the words that may name a game which it is meant for.
	Games []string
	// Unread is the part of Wrong and Ignored that is not among the typed lines.
	Unread Unread
}

// Restated is the letter as a refusal shows it.
func (r ForClub) Restated() []string { return r.Unread.after(r.Typed) }

// ReadCommands reads lines that can hold nothing but commands to the club, such as those that wait to be confirmed.
func ReadCommands(lines []string) command.Reading {
	return command.Read(lines, "", func(string) bool { return false })
}

// ReadHostCommands reads what the host typed at the command line, and returns the topics of any HELP among it.
func ReadHostCommands(lines []string) (reading command.Reading, help []string) {
	reading = command.Read(lines, "", func(text string) bool {
		topic, asked := command.HelpTopic(spelling.Words(text))
		if asked {
			help = withTopic(help, cmp.Or(topic, "MASTER"))
		}
		return asked
	})
	return reading, help
}

// ReadForClub reads such a letter. Its queries are put to an example of the rules that it names, or else of the library's first.
func ReadForClub(l message.Letter, library engine.Library, scenarios *gametx.Scenarios) (ForClub, error) {
	r := ForClub{Typed: TypedLines(l.Lines), Games: PossibleGames(l)}
	typed, strays, ours := withoutLooseQuotations(l, command.Cut)
	subject := withoutTags(l.Subject)
	rules := r.readHelp(withSubject(typed, subject), library)
	start, err := scenarios.Example(rules, r.Answer.Board)
	if err != nil {
		return ForClub{}, err
	}
	public := start.View(engine.Public)
	forGame := func(text string) bool {
		boarded, _ := findBoard(spelling.Words(strings.TrimPrefix(strings.ToUpper(text), "RULES")), library)
		return r.Answer.Board != "" && boarded != nil || meansSomethingIn(start, rules.About().Roles, text)
	}

	r.Reading = command.Read(typed, l.Name, forGame)
	if r.Commands == nil && r.Wrong == nil && l.Answered == nil {
		r.Commands = commandsInSubject(subject, forGame)
	}
	r.readQueries(typed, public)
	if r.Answer.Rules || r.Answer.Receipt != nil {
		r.Answer.Game = templates.Game{Rules: rules.About().Name, Title: rules.About().Title, View: public}
	}
	r.Asks = r.Answer.Help || r.Answer.Rules || r.Answer.Receipt != nil
	if r.Commands != nil {
		r.refuseOrders(public)
	}
	r.Ignored = append(r.Ignored, ours...)
	r.weighUnread(strays, l.Unread, forGame)
	return r, nil
}

// withSubject adds a letter's subject to its lines, unless both ask for help. The subject is then likelier to be a title.
func withSubject(typed []string, subject string) []string {
	asksHelp := func(line string) bool {
		_, asked := command.HelpTopic(spelling.Words(line))
		return asked
	}
	if asksHelp(subject) && slices.ContainsFunc(typed, asksHelp) {
		return typed
	}
	return append(slices.Clip(typed), subject)
}

// readHelp looks for HELP and RULES, and returns the rules that the letter is about.
func (r *ForClub) readHelp(lines []string, library engine.Library) engine.Rules {
	rules := library[0]
	texts, _ := phrases(lines, nil)
	for _, text := range slices.Backward(texts) {
		words := spelling.Words(text)
		if topic, asked := command.HelpTopic(words); asked {
			r.Answer.Help = true
			r.Answer.Topics = withTopic(r.Answer.Topics, topic)
			continue
		}
		if len(words) == 0 || !strings.EqualFold(words[0], "RULES") {
			continue
		}
		if boarded, board := findBoard(words[1:], library); boarded != nil {
			r.Answer.Rules = true
			r.Answer.Board = board
			rules = boarded
			continue
		}
		if len(words) > 2 {
			continue
		}
		r.Answer.Rules = true
		r.Answer.Board = ""
		if named, err := library.Find(words[len(words)-1]); err == nil {
			rules = named
		}
	}
	return rules
}

// findBoard returns the built-in one that some words name, with its rules, which the words may name first.
func findBoard(words []string, library engine.Library) (engine.Rules, string) {
	for _, rules := range library {
		about := rules.About()
		if about.Boards == nil {
			continue
		}
		typed := strings.TrimPrefix(strings.ToLower(strings.Join(words, " ")), about.Name+" ")
		for _, b := range about.Boards.BuiltIn() {
			if b.Is(typed) {
				return rules, b.Name
			}
		}
	}
	return nil, ""
}

// meansSomethingIn reports whether a phrase would be obeyed or refused if anyone sent it to a game.
func meansSomethingIn(state engine.State, roles []engine.Role, text string) bool {
	if isCommand(spelling.Words(text)) {
		return true
	}
	return slices.ContainsFunc(append([]engine.Role{engine.Public}, roles...), func(role engine.Role) bool {
		return state.View(role).Check([]string{text}).With(engine.Ignored) == nil
	})
}

// commandsInSubject reads the subject of a new letter whose text has no command.
func commandsInSubject(subject string, forGame func(text string) bool) []command.Command {
	reading := command.Read([]string{subject}, "", forGame)
	if reading.Has("REGISTER") || len(reading.Commands) == 1 && command.Meant(reading.Commands[0], subject) {
		return reading.Commands
	}
	return nil
}

// readQueries answers those that anyone could put, from the game as it starts.
func (r *ForClub) readQueries(typed []string, public engine.View) {
	texts, doubtful := phrases(typed, public)
	doubtful = slices.DeleteFunc(doubtful, func(line engine.Line) bool { return !isQuery(public, line.Text) })
	reading := public.Check(slices.DeleteFunc(texts, repeatedQueries(public)))
	wrong := append(reading.With(engine.Wrong), doubtful...)
	queries := reading.With(engine.Query)
	switch {
	case len(wrong) > 0 && r.Commands == nil:
		r.Answer.Refusal = &templates.Refusal{Reason: templates.WrongOrders, Wrong: wrong}
	case queries != nil:
		r.Answer.Receipt = &templates.Receipt{Queries: queries}
	}
}

func isQuery(view engine.View, text string) bool {
	return view.Check([]string{text}).With(engine.Query) != nil
}

// refuseOrders sees that no order is passed over in silence because it came with the club's commands.
func (r *ForClub) refuseOrders(public engine.View) {
	for _, text := range r.Foreign {
		words := spelling.Words(text)
		_, help := command.HelpTopic(words)
		answered := help || strings.EqualFold(words[0], "RULES") || isQuery(public, text)
		if inCapitals(words[0]) && !answered {
			note := "This is for a game, so it goes in a reply to that game's newest letter."
			r.Wrong = append(r.Wrong, engine.Line{Text: text, Verdict: engine.Wrong, Note: note})
		}
	}
}

// weighUnread adds what must be said of the strays and the unread files.
func (r *ForClub) weighUnread(strays []quote.Stray, files []string, forGame func(text string) bool) {
	r.Unread = weighStrays(strays, func(text string) likeness { return likenessToCommand(text, forGame) })
	for _, name := range files {
		r.Unread.Named = append(r.Unread.Named, name+unreadLabel)
	}
	r.Wrong = append(r.Wrong, r.Unread.Mistakes...)
	r.Ignored = append(r.Ignored, r.Unread.Named...)
}

// likenessToCommand is strict, since signatures are full of lines such as "Name: Anne" and "ACME LTD".
func likenessToCommand(text string, forGame func(text string) bool) likeness {
	alone := command.Read([]string{text}, "", forGame)
	words := spelling.Words(text)
	_, typo := command.Misspelt(text, true)
	switch {
	case len(words) == 0:
		return unlikeAnOrder
	case SurelyCommands(alone), alone.Trial, alone.Assent != command.Silent && len(words) == 1:
		return anOrder
	case typo, alone.Foreign != nil && inCapitals(words[0]) && len(words[0]) > 1:
		return aWrongOrder
	case alone.Commands != nil || alone.Foreign != nil:
		return perhapsAnOrder
	}
	return unlikeAnOrder
}

// SurelyCommands reports whether a reading has a command that could not be just a sentence which starts like one.
func SurelyCommands(r command.Reading) bool {
	return slices.ContainsFunc(r.Commands, func(c command.Command) bool { return command.Meant(c, c.Typed) })
}
