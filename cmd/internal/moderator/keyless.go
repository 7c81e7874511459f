package moderator

import (
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

var subjectTag = regexp.MustCompile(`\[([^\[\]]+)\]`)

// answerKeyless gives help to anyone who asks for it alone, and otherwise says
// how to write with a key.
func (m *Moderator) answerKeyless(tx *store.Tx, in *incoming) error {
	var games []string
	for _, tag := range subjectTag.FindAllStringSubmatch(in.Subject, -1) {
		games = append(games, strings.TrimSpace(tag[1]))
	}
	var letter templates.Letter
	rules := m.Rules[0]
	for _, line := range append([]string{subjectTag.ReplaceAllString(in.Subject, "")}, in.Lines...) {
		words := spelling.Words(line)
		if len(words) == 0 || len(words) > 2 {
			continue
		}
		switch strings.ToUpper(words[0]) {
		case "HELP":
			letter.Help = true
		case "RULES":
			letter.Rules = true
			if named, err := m.Rules.Find(words[len(words)-1]); err == nil {
				rules = named
			}
		}
	}
	if !letter.Help && !letter.Rules {
		letter.Refusal = &templates.Refusal{Reason: templates.NoKey}
	}
	return m.answerUnproven(tx, in, letter, games, rules)
}

// answerUnproven answers a letter that anyone could have written, within the
// day's allowance for such answers. If its sender has a seat in one of the games
// named, or has only one game, the answer carries that seat's key: it goes to the
// address on record, so a forger gains nothing.
func (m *Moderator) answerUnproven(tx *store.Tx, in *incoming, letter templates.Letter, games []string, rules engine.Rules) error {
	in.outcome = "answered without a key"
	if letter.Refusal != nil {
		in.outcome = "refused: " + string(letter.Refusal.Reason)
	}
	if allowed, err := tx.Tally(m.Now(), in.From, m.KeylessPerAddress, m.KeylessInAll); !allowed || err != nil {
		in.outcome += "; not sent, as the day's allowance is spent"
		return err
	}
	letter.Club = m.Club
	seats, err := likelySeats(tx, in.From, games)
	if err != nil {
		return err
	}
	if len(seats) == 1 {
		return m.answerSeat(tx, seats[0], letter, in.Thread)
	}
	if letter.Refusal != nil {
		for _, seat := range seats {
			letter.Refusal.Games = append(letter.Refusal.Games, seat.Game)
		}
		letter.Refusal.Games = slices.Compact(letter.Refusal.Games)
	}
	if letter.Rules {
		if letter.Game, err = specimen(rules); err != nil {
			return err
		}
	}
	page, err := m.Pages.Write(letter)
	if err != nil {
		return err
	}
	// Older references could hold a key that this reader should not be handed back.
	return m.post(tx, in.From, "", page, in.Thread[max(0, len(in.Thread)-1):])
}

func (m *Moderator) answerSeat(tx *store.Tx, ref store.SeatRef, letter templates.Letter, thread []string) error {
	s, err := m.sit(tx, ref.Game)
	if err != nil {
		return err
	}
	seat, err := findSeat(&s.game, ref.Role)
	if err != nil {
		return err
	}
	*s.letter(ref.Role) = letter
	_, err = s.answer(seat, thread)
	return err
}

// likelySeats returns an address's seats in the games named or, with none
// there, in all its running games.
func likelySeats(tx *store.Tx, address string, games []string) ([]store.SeatRef, error) {
	seats, err := tx.SeatsOf(address)
	if err != nil {
		return nil, err
	}
	var named, running []store.SeatRef
	for _, seat := range seats {
		if slices.ContainsFunc(games, func(name string) bool { return strings.EqualFold(name, seat.Game) }) {
			named = append(named, seat)
		}
	}
	if named != nil {
		return named, nil
	}
	for _, seat := range seats {
		g, err := tx.Game(seat.Game)
		if err != nil {
			return nil, err
		}
		if !g.Status.Over() {
			running = append(running, seat)
		}
	}
	return running, nil
}

// specimen is the public view of a game about to start, for stating its rules.
func specimen(rules engine.Rules) (templates.Game, error) {
	about := rules.About()
	game, err := rules.Open(engine.Setup{Version: about.Version, Roles: about.Roles, Scenario: about.Scenario})
	if err != nil {
		return templates.Game{}, err
	}
	return templates.Game{Rules: about.Name, Title: about.Title, View: game.Start().View(engine.Public)}, nil
}
