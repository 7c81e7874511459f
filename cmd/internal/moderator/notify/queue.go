package notify

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/cmd/internal/replykey"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Queue words the letters and puts them in the outbox, with the answer first. The games must have been saved.
// It returns the answer as it was worded, if that is about a seat.
func (p *Post) Queue(tx *store.Tx, w Writer) (Worded, error) {
	q := &queuer{Writer: w, tx: tx, placeholders: map[string]templates.Page{}}
	answer, err := p.queueAnswer(q)
	if err != nil {
		return Worded{}, fmt.Errorf("writing the answer: %w", err)
	}
	if w.Replaying {
		return answer, nil
	}
	for _, g := range p.games {
		if err := q.reports(g); err != nil {
			return Worded{}, fmt.Errorf("writing to the players of %s: %w", g.Name, err)
		}
	}
	for _, mail := range p.campaigns {
		if err := q.toCampaignSeat(mail, envelope{}, templates.Letter{}); err != nil {
			return Worded{}, fmt.Errorf("writing to %s in %s: %w", mail.Seat.Role, mail.Seat.Game, err)
		}
	}
	for _, mail := range p.mail {
		if err := q.clubMail(mail); err != nil {
			return Worded{}, fmt.Errorf("writing the club's notes: %w", err)
		}
	}
	return answer, nil
}

func (p *Post) queueAnswer(q *queuer) (Worded, error) {
	a := p.answer
	if a == nil {
		return Worded{}, nil
	}
	e := envelope{answers: true, thread: a.Thread, rank: store.Reply}
	if a.Unproven {
		e.rank = store.Courtesy
	}
	if a.forSeat() {
		g := p.games[slices.IndexFunc(p.games, func(g *gamePost) bool { return g.Name == a.Seat.Game })]
		if a.Again != nil {
			return Worded{}, q.again(g, a.Seat.Role, e, *a.Again)
		}
		return q.toSeat(g, a.Seat.Role, e)
	}

	ownSubject := a.Letter.Lesson != nil || a.Letter.Review != nil
	if mail := p.campaignCarrier(q.tx, a); mail != nil && !ownSubject {
		return Worded{}, q.toCampaignSeat(mail, e, a.Letter)
	}
	e.to = a.recipient(q.tx)
	g, role, carrier := p.letterTo(a.Member.ID)
	// A request to confirm has a key of its own, and a lesson or a review a subject, so none can go inside a letter about a game.
	if carrier == nil || !e.to.member || a.Pending != nil || ownSubject {
		return Worded{}, q.aboutClub(q.tx, e, a.Letter)
	}
	carrier.Notes = slices.Concat(a.Letter.Notes, carrier.Notes)
	carrier.Receipt = a.Letter.Receipt
	carrier.NewKey = a.Letter.NewKey
	carrier.Help = a.Letter.Help
	carrier.Topics = a.Letter.Topics
	carrier.Rules = a.Letter.Rules
	if role == engine.Public {
		return Worded{}, q.toWatcher(g, a.Member.ID, e)
	}
	return q.toSeat(g, role, e)
}

// queuer queues one transaction's letters. It takes each out of its gamePost as it does so.
type queuer struct {
	Writer
	tx *store.Tx
	// wordedBytes is the size of the letters about games that it has worded.
	wordedBytes int
	// placeholders has, for each game, the text of any letter that is left unworded.
	placeholders map[string]templates.Page
}

func (q *queuer) reports(g *gamePost) error {
	for _, seat := range g.Seats {
		if g.seats[seat.Role] == nil {
			continue
		}
		if _, err := q.toSeat(g, seat.Role, envelope{rank: store.Reply}); err != nil {
			return err
		}
	}
	for _, id := range slices.Sorted(maps.Keys(g.watchers)) {
		if err := q.toWatcher(g, id, envelope{}); err != nil {
			return err
		}
	}
	return nil
}

// toSeat queues a seat's letter. Someone who has left the club gets only answers.
func (q *queuer) toSeat(g *gamePost, role engine.Role, e envelope) (Worded, error) {
	letter := g.seats[role]
	delete(g.seats, role)
	member, err := gametx.Holder(q.tx, *g.Seat(role))
	if err != nil {
		return Worded{}, err
	}
	if member.Address() == "" || member.Membership != store.Active && !e.answers {
		return Worded{}, nil
	}
	e.to = recipientOf(q.tx, member)
	worded, err := q.wordAboutGame(g, role, member, letter, e)
	if err != nil {
		return Worded{}, err
	}
	return worded, q.enqueueForSeat(g, role, e, worded)
}

func (q *queuer) again(g *gamePost, role engine.Role, e envelope, first store.Answer) error {
	member, err := gametx.Holder(q.tx, *g.Seat(role))
	if err != nil {
		return err
	}
	e.to = recipientOf(q.tx, member)
	return q.enqueueForSeat(g, role, e, Worded{Page: templates.Page{Subject: first.Subject, Text: first.Text}, Draft: first.Draft})
}

// enqueueForSeat adds the seat's key, and what the letter's going is to do to the game's clock.
func (q *queuer) enqueueForSeat(g *gamePost, role engine.Role, e envelope, worded Worded) error {
	seat := g.Seat(role)
	e.game = g.Name
	e.role = role
	e.to.key = replykey.OfSeat(g.Game.Game, *seat)
	e.tags = []string{replykey.Stamp(g.Game.Game)}
	e.draft = g.draftOf(worded)
	if g.urgent {
		e.rank = store.Report
	}
	if g.HasNewKey(role) {
		e.newKey = seat.Key
	}
	if g.callsForOrders && slices.Contains(g.Clock.Unsent, role) {
		e.trigger = &store.ClockTrigger{Role: role, Serial: g.Clock.Serial}
	}
	if debt := g.debts[role]; debt != 0 {
		e.rank = store.Report
		e.trigger = &store.ClockTrigger{Role: role, Serial: g.Clock.Serial, Debt: debt}
	}
	if worded.letter != nil && worded.letter.Confirming() {
		code := worded.letter.Notes[0].Name
		e.tags = append(e.tags, code)
		e.trigger = &store.ClockTrigger{Role: role, Confirmation: code}
		worded.Subject += " (ref " + code + ")"
	}
	if l := worded.letter; l != nil {
		e.tags = append(e.tags, pressTags(g.Game.Game, l)...)
		if l.Refusal != nil && l.Refusal.Ref != "" {
			worded.Subject += " (ref " + l.Refusal.Ref + ")"
		}
	}
	return q.enqueue(q.tx, e, worded)
}

// pressTags say whom a plain reply to a letter would be meant for. Grey press has no author here, and gets none.
func pressTags(g store.Game, l *templates.Letter) []string {
	if r := l.Refusal; r != nil && r.Press != nil {
		return []string{r.Ref, replykey.PressTag(g, replykey.PressOffer, r.Press.To[0])}
	}
	if len(l.Press) == 0 || slices.ContainsFunc(l.Press, func(p templates.Press) bool { return p.From != l.Press[0].From || p.Grey }) {
		return nil
	}
	occasion := replykey.PressAlone
	if l.Report {
		occasion = replykey.PressInReport
	}
	return []string{replykey.PressTag(g, occasion, l.Press[0].From)}
}

// toWatcher queues an observer's letter, which has the public view and the club's key.
func (q *queuer) toWatcher(g *gamePost, id store.MemberID, e envelope) error {
	letter := g.watchers[id]
	delete(g.watchers, id)
	member, err := q.tx.Members().Get(id)
	if err != nil || member.Membership != store.Active {
		return err
	}
	e.to = recipientOf(q.tx, member)
	e.rank = store.Bulletin
	worded, err := q.wordAboutGame(g, engine.Public, member, letter, e)
	if err != nil {
		return err
	}
	e.draft = g.draftOf(worded)
	return q.enqueue(q.tx, e, worded)
}

// draftOf keeps the game as it stands beside a letter, whose HTML and pictures are made from that as it is sent.
func (g *gamePost) draftOf(worded Worded) *store.Draft {
	return &store.Draft{Letter: worded.Draft, State: g.State, Entries: g.Ledger.Entries, Serial: g.Clock.Serial}
}

// mostWordedAtOnce is in bytes of text. One act at a large table makes a letter for each seat and each observer,
// so once a transaction has worded this much it queues the rest as drafts. Seven Diplomacy reports are well within it.
const mostWordedAtOnce = 96 << 10

// wordAboutGame words a letter from what its reader knows of the game.
func (q *queuer) wordAboutGame(g *gamePost, role engine.Role, reader store.Member, letter *templates.Letter, e envelope) (Worded, error) {
	letter.Game = KnownTo(g.Game, role)
	letter.Member = true
	SetTimes(&letter.Game, g.Times, q.Now)
	// In fog, to name who is late with a retreat or a build would tell who has one.
	telling := g.Options.Fog && g.Status.Brief
	if !letter.Game.Final.IsZero() && g.Shape() == engine.SealedOrders && !telling {
		letter.Game.Late = g.Status.Lacking()
	}
	// The view's last news is then of an earlier step, and its dice would not fit the proof.
	if g.Match.Proof.Resumed() || g.Match.TakenBack {
		letter.News = false
	}
	addressBeginning(letter)
	pupil, err := q.meet(q.tx, reader, letter)
	if err != nil {
		return Worded{}, err
	}
	if e.rank == store.Courtesy {
		pupil = nil
	}
	canWait := !e.answers && !letter.Long() && !letter.Confirming()
	if canWait && q.wordedBytes >= mostWordedAtOnce {
		if err := pupil.save(q.tx); err != nil {
			return Worded{}, err
		}
		return q.leaveUnworded(letter)
	}
	worded, err := q.wordFor(pupil, letter, e.to.zone)
	if err != nil {
		return Worded{}, err
	}
	q.wordedBytes += len(worded.Text)
	return worded, pupil.save(q.tx)
}

// addressBeginning tells the note that a letter's game has begun which side its reader plays.
func addressBeginning(letter *templates.Letter) {
	i := slices.IndexFunc(letter.Notes, func(n templates.Note) bool {
		return n.Kind == templates.NoteBegun && n.Game == letter.Game.Name
	})
	if i >= 0 {
		letter.Notes = slices.Clone(letter.Notes) // One note may go to many readers.
		letter.Notes[i].Role = letter.Game.Role
	}
}

// leaveUnworded returns a letter as a draft, with a text that goes only if the draft turns out to be impossible to word.
func (q *queuer) leaveUnworded(letter *templates.Letter) (Worded, error) {
	letter.Club = q.Club
	draft, err := json.Marshal(letter)
	if err != nil {
		return Worded{}, fmt.Errorf("keeping a letter's draft: %w", err)
	}
	game := letter.Game.Name
	placeholder, found := q.placeholders[game]
	if !found {
		note := templates.Note{Kind: templates.NoteUnworded, Game: game}
		placeholder, err = q.Pages.Write(templates.Letter{Club: q.Club, Notes: []templates.Note{note}})
		if err != nil {
			return Worded{}, err
		}
		q.placeholders[game] = placeholder
	}
	return Worded{Page: placeholder, Draft: draft, letter: letter, placeholder: true}, nil
}

func (q *queuer) clubMail(mail *clubtx.Mail) error {
	to := recipient{address: mail.Address}
	if mail.Member != 0 {
		member, err := q.tx.Members().Get(mail.Member)
		if err != nil || member.Membership != store.Active {
			return err
		}
		to = recipientOf(q.tx, member)
	}
	if mail.Confirmation != nil {
		to.key = replykey.OfConfirmation(q.tx, *mail.Confirmation)
	}
	return q.aboutClub(q.tx, envelope{to: to, rank: mail.Rank}, templates.Letter{Notes: mail.Notes})
}
