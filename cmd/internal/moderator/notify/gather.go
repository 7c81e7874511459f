package notify

import (
	"slices"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Post is all the letters that one transaction sends.
type Post struct {
	answer *Answer
	games  []*gamePost
	// mail is the club's notes for those who get no letter about a game.
	mail      []*clubtx.Mail
	campaigns []*clubtx.CampaignMail
}

// gamePost is the letters about one game: one for each seat and each observer that has anything to be told.
type gamePost struct {
	*gametx.Game
	seats    map[engine.Role]*templates.Letter
	watchers map[store.MemberID]*templates.Letter
	// urgent is true if they report a step or call for orders, and callsForOrders if the game's clock is to wait for them.
	urgent, callsForOrders bool
	// debts numbers the other letters that the clock is to wait for.
	debts map[engine.Role]int
}

// Gather works out who is to get a letter, and what it has to say. The answer is nil if there is none. It changes no game.
func Gather(games []*gametx.Game, notes clubtx.Notes, answer *Answer) *Post {
	p := &Post{answer: answer, campaigns: notes.Campaigns}
	for _, g := range games {
		gp := newGamePost(g)
		if answer.forSeat() && answer.Again == nil && answer.Seat.Game == g.Name {
			gp.seats[answer.Seat.Role] = &answer.Letter
		}
		gp.addEvents()
		p.games = append(p.games, gp)
	}
	for _, m := range notes.Post {
		if !p.carry(m) {
			p.mail = append(p.mail, m)
		}
	}
	return p
}

// Reaches reports whether what has happened to a game will send a member a letter.
func Reaches(g *gametx.Game, id store.MemberID) bool {
	gp := newGamePost(g)
	gp.addEvents()
	_, letter := gp.letterTo(id)
	return letter != nil
}

func newGamePost(g *gametx.Game) *gamePost {
	return &gamePost{
		Game:     g,
		seats:    map[engine.Role]*templates.Letter{},
		watchers: map[store.MemberID]*templates.Letter{},
		debts:    map[engine.Role]int{},
	}
}

func letterIn[K comparable](letters map[K]*templates.Letter, reader K) *templates.Letter {
	if letters[reader] == nil {
		letters[reader] = &templates.Letter{}
	}
	return letters[reader]
}

func (g *gamePost) addEvents() {
	for _, event := range g.Events {
		switch e := event.(type) {
		case gametx.Reported:
			g.addReport(e)
		case gametx.PositionShown:
			g.addPosition(e)
		case gametx.OrdersCalled:
			g.urgent = true
			g.callsForOrders = true
			for _, role := range e.Roles {
				letterIn(g.seats, role)
			}
		case gametx.PressDelivered:
			letter := letterIn(g.seats, e.Reader)
			letter.Press = append(letter.Press, templates.Press{
				From: e.From, Grey: e.From == "", To: e.Press.To, Open: e.Press.Open, Lines: e.Press.Lines, Files: e.Press.Light().Files,
			})
		case gametx.Declared:
			for _, role := range e.Readers {
				letter := letterIn(g.seats, role)
				letter.Notices = append(letter.Notices, templates.Notice{Kind: e.Kind, Role: e.From})
			}
		case gametx.Stopped:
			g.addStop(e)
		case gametx.Arrived:
			for _, letter := range g.seats {
				letter.Arrived = e.Moderator
			}
		case gametx.Restored:
			g.addRestore(e)
		}
	}
}

func (g *gamePost) addReport(e gametx.Reported) {
	g.urgent = true
	var letters []*templates.Letter
	for _, role := range e.Seats {
		letters = append(letters, letterIn(g.seats, role))
	}
	for _, id := range e.Watchers {
		letters = append(letters, letterIn(g.watchers, id))
	}
	for _, letter := range letters {
		letter.Report = true
		letter.News = letter.News || e.News
		letter.Record = e.Ended
	}
}

func (g *gamePost) addPosition(e gametx.PositionShown) {
	var letter *templates.Letter
	if e.Watcher != 0 {
		letter = letterIn(g.watchers, e.Watcher)
	} else {
		letter = letterIn(g.seats, e.Seat)
	}
	letter.Report = true
	letter.News = e.News
}

func (g *gamePost) addStop(e gametx.Stopped) {
	if e.Cause == store.HoldMoved {
		return // The players hear from the new host.
	}
	g.urgent = true
	for _, role := range g.Ledger.Roles {
		letterIn(g.seats, role).Report = true
	}
}

func (g *gamePost) addRestore(e gametx.Restored) {
	for _, role := range g.Ledger.Roles {
		letter := letterIn(g.seats, role)
		letter.Restored = e.AsOf
		letter.Record = g.Status.Over()
		letter.Report = true
		letter.News = g.Ledger.Proof.Step > 0 && g.Hold == nil
	}
}

// carry puts a member's notes in a letter about a game, and reports whether it could.
// That is one which is going to them anyway, or else one about the game that all the notes concern.
func (p *Post) carry(mail *clubtx.Mail) bool {
	g, _, letter := p.letterTo(mail.Member)
	if letter == nil {
		g, letter = p.newLetterFor(mail)
	}
	if letter == nil {
		return false
	}
	letter.Notes = append(letter.Notes, mail.Notes...)
	if mail.Rank == store.Report {
		g.urgent = true
	}
	return true
}

func (p *Post) newLetterFor(mail *clubtx.Mail) (*gamePost, *templates.Letter) {
	for _, g := range p.games {
		roles := g.rolesOf(mail.Member)
		aboutOthers := slices.ContainsFunc(mail.Notes, func(n templates.Note) bool { return n.Game != g.Name })
		if len(roles) > 0 && len(mail.Notes) > 0 && !aboutOthers {
			return g, letterIn(g.seats, roles[0])
		}
	}
	return nil, nil
}

// letterTo finds the first letter about a game that is going to a member, and the role that they read it as.
func (p *Post) letterTo(id store.MemberID) (*gamePost, engine.Role, *templates.Letter) {
	for _, g := range p.games {
		if role, letter := g.letterTo(id); letter != nil {
			return g, role, letter
		}
	}
	return nil, engine.Public, nil
}

// letterTo returns engine.Public as the role of an observer.
func (g *gamePost) letterTo(id store.MemberID) (engine.Role, *templates.Letter) {
	if letter := g.watchers[id]; letter != nil {
		return engine.Public, letter
	}
	for _, role := range g.rolesOf(id) {
		if letter := g.seats[role]; letter != nil {
			return role, letter
		}
	}
	return engine.Public, nil
}

// rolesOf lists a member's roles, with any that is awaited first.
func (g *gamePost) rolesOf(id store.MemberID) []engine.Role {
	var roles []engine.Role
	for _, role := range slices.Concat(g.Status.WaitingFor, g.Ledger.Roles) {
		if id != 0 && g.Seat(role).Member == id {
			roles = append(roles, role)
		}
	}
	return roles
}
