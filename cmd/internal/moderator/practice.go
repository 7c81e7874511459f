package moderator

import (
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// practiceLine finds "PRACTICE [rules] [role]" in a letter.
func practiceLine(lines []string) (line string, found bool) {
	i := slices.IndexFunc(lines, func(line string) bool {
		words := spelling.Words(line)
		return len(words) > 0 && len(words) <= 5 && isPractice(words[0])
	})
	if i < 0 {
		return "", false
	}
	return lines[i], true
}

func isPractice(word string) bool {
	return strings.EqualFold(word, "PRACTICE") || strings.EqualFold(word, "PRACTISE")
}

// practiceHint answers PRACTICE in a reply about a game, but not "Practice makes perfect".
func (m *Moderator) practiceHint(line string) string {
	if _, asked := practiceLine([]string{line}); !asked {
		return ""
	}
	if _, _, why := m.readPractice(line, ""); why != "" && !isShouted(spelling.Words(line)[0]) {
		return ""
	}
	if !m.Practice {
		return "This club does not start practice games by mail. Ask its host for a game against a bot."
	}
	return fmt.Sprintf("PRACTICE starts a new game, so it cannot go in a reply about this one. Send it in a new letter to %s.", m.Address)
}

// practise starts a game against bots for the sender, whose first report is the answer.
func (m *Moderator) practise(tx *store.Tx, in *incoming, line string) error {
	request, role, why := m.readPractice(line, in.From)
	if typed, _ := phrases(in.Lines, nil); slices.ContainsFunc(typed, func(text string) bool { return strings.EqualFold(text, "CHECK") }) {
		why = "CHECK cannot try this. Send it alone to start the game."
	}
	if why != "" {
		refusal := &templates.Refusal{Reason: templates.WrongOrders, Wrong: []engine.Line{{Text: line, Note: why}}}
		return m.answerUnproven(tx, in, templates.Letter{Refusal: refusal}, nil)
	}
	for n := 1; request.Name == "" || tx.HasGame(request.Name); n++ {
		request.Name = fmt.Sprint("practice-", n)
	}
	s, setup, err := m.prepare(request)
	if err != nil {
		return err
	}
	if err := s.begin(tx, setup); err != nil {
		return err
	}
	if rest := slices.DeleteFunc(slices.Clone(in.Lines), func(other string) bool {
		texts, _ := phrases([]string{other}, nil)
		return other == "" || slices.Equal(texts, []string{line})
	}); len(rest) > 0 {
		s.letter(role).Receipt = &templates.Receipt{Ignored: strings.Split(mailer.StripKeys(strings.Join(rest, "\n")), "\n")}
	}
	in.seat, in.settled, in.outcome = s.ref(role), true, "practice game started"
	seat, err := findSeat(&s.game, role)
	if err == nil {
		_, err = s.answer(seat, in.Thread)
	}
	return err
}

// readPractice returns the game asked for and the sender's role in it, or why there is none.
func (m *Moderator) readPractice(line, from string) (request NewGame, role engine.Role, why string) {
	words, about := spelling.Words(strings.ToLower(line))[1:], m.Rules[0].About()
	// A title such as "Zulu War" names its rules too.
	for n := min(2, len(words)); n > 0; n-- {
		if rules, err := m.Rules.Find(strings.Join(words[:n], "")); err == nil {
			about, words = rules.About(), words[n:]
			break
		}
	}
	if len(about.Roles) == 0 {
		return request, role, fmt.Sprintf("%s has no bots to practise against.", about.Title)
	}
	if role = about.Roles[0]; len(words) > 0 {
		role = engine.Role(words[len(words)-1])
	}
	if singular := engine.Role(strings.TrimSuffix(string(role), "s")); slices.Contains(about.Roles, singular) {
		role = singular
	}
	if !slices.Contains(about.Roles, role) || len(words) > 1 && words[0] != "as" {
		return request, role, fmt.Sprintf("Write PRACTICE %s and the role you want, which is %s.", about.Name, spelling.List(about.Roles, "or"))
	}
	// Nobody has had the chance to agree anything, so a game arranged by mail has its set-up step.
	request = NewGame{Rules: about.Name, SetUpStep: about.SetUpStep}
	for _, r := range about.Roles {
		request.Players = append(request.Players, Player{Role: r, Address: Bot})
	}
	request.Players[slices.Index(about.Roles, role)].Address = from
	return request, role, ""
}
