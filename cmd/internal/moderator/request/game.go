package request

import (
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// ForGame is everything that a seat's letter asks for.
type ForGame struct {
	// Typed is the letter with its keys taken out.
	Typed []string
	// Trial is true if it said CHECK, so that nothing is to be played.
	Trial bool
	// These are its questions. Topics are what it wants Help with.
	Status, Help, Rules, Hint bool
	Topics                    []string
	History                   *templates.History
	// Commands are for the club.
	Commands []command.Command
	// Said is a draw offer, a refusal of one or a resignation.
	Said   engine.ActKind
	Press  []Press
	Orders engine.Reading
	// Wrong and Ignored hold lines of every kind, in the order typed.
	Wrong   []engine.Line
	Ignored []string
	// Muddled is true if a wrong line casts doubt on others, as press that is left open does.
	Muddled bool
	// Unread is the part of Wrong and Ignored that is not among the typed lines.
	Unread Unread
	attachments
}

// Empty reports whether the letter asks for nothing, and has no mistake either.
func (r ForGame) Empty() bool { return !r.Help && !r.Rules && !r.asksForMoreThanHelp() }

// Impersonal reports whether the letter asks only for what anyone may have.
func (r ForGame) Impersonal() bool { return (r.Help || r.Rules) && !r.asksForMoreThanHelp() }

func (r ForGame) asksForMoreThanHelp() bool {
	return r.NeedsSeat() || len(r.Commands) > 0 || len(r.Wrong) > 0 || len(r.Orders.With(engine.Query)) > 0
}

// NeedsSeat reports whether the letter asks for something in its game that only the seat may have.
func (r ForGame) NeedsSeat() bool {
	return r.Status || r.Hint || r.History != nil || r.Acts() || len(r.Press) > 0
}

// Acts reports whether the letter has good orders, or a word on ending the game.
func (r ForGame) Acts() bool { return len(r.Orders.Orders()) > 0 || r.Said != "" }

// Assent is what the letter says, if it answers a request to confirm.
func (r ForGame) Assent() command.Assent { return ReadCommands(r.Typed).Assent }

// Restated is the letter as a refusal shows it.
func (r ForGame) Restated() []string { return r.Unread.after(r.Typed) }

func (r *ForGame) addMistake(text, note string) {
	r.Wrong = append(r.Wrong, engine.Line{Text: text, Verdict: engine.Wrong, Note: note})
}

// Seat is all that the reading of a letter depends on, apart from the letter.
type Seat struct {
	game   string
	role   engine.Role
	others []engine.Role
	view   engine.View
	// press and publicPress say whom the seat may write to, and how.
	press       store.PressRule
	publicPress bool
	// passesFiles is true of a game whose players keep the board, and send each other their moves as files.
	passesFiles bool
	// noHint is why it may not have one, if it may not.
	noHint string
	// fileBytes is the size of those that the game keeps, and hasFile picks them by digest.
	fileBytes int64
	hasFile   func(engine.Digest) bool
	limits    message.Limits
	// secret and since salt the labels in its holder's orders.
	secret engine.Digest
	since  int
}

// SeatIn describes a seat of a game as it stands. HasFile reports whether the game keeps a file already.
func SeatIn(g *gametx.Game, role engine.Role, limits message.Limits, hasFile func(engine.Digest) bool) Seat {
	seat := Seat{
		game: g.Name, role: role, others: gametx.OtherRoles(g.Game, role), view: g.Match.State.View(role),
		press: g.Terms.Press, publicPress: g.Terms.PublicPress,
		passesFiles: g.About.Relays, fileBytes: g.FileBytes, hasFile: hasFile, limits: limits,
		secret: g.Secret, since: g.Seat(role).Since,
	}
	seat.noHint = whyNoHint(g, role)
	// Once the game is over, anyone may write to anyone.
	if g.Status.Over() {
		seat.publicPress = false
		if seat.press == store.NoPress {
			seat.press = store.White
		}
	}
	return seat
}

// SeatInLesson describes a learner's, which has no game behind it.
func SeatInLesson(role engine.Role, others []engine.Role, view engine.View, about engine.About) Seat {
	return Seat{
		game: "lesson", role: role, others: others, view: view, press: store.White,
		passesFiles: about.Relays, limits: message.DefaultLimits(), hasFile: func(engine.Digest) bool { return false },
	}
}

// ReadForGame reads a seat's letter.
func ReadForGame(l message.Letter, seat Seat) ForGame {
	r := readLines(l, seat)
	files := fileReader{ForGame: &r, seat: seat}
	sorted := files.sortFiles(l)
	if len(sorted.letter.Lines) > len(l.Lines) {
		r = readLines(sorted.letter, seat)
	}
	r.Files = sorted.toPassOn
	r.otherSeats = seat.others
	if sorted.tooLong != "" {
		r.addFileMistake(sorted.tooLong, "This file may hold secrets, and the letter is too long to read as orders. "+
			"Shorten it or, if the file is for every seat, add SEND on a line of its own.")
	} else if files.admitFiles() {
		files.addressFiles()
	}
	labeller{ForGame: &r, seat: seat}.label()
	return r
}
