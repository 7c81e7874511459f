package history

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy/board"
	"github.com/induna/induna/engine/spelling"
)

// This file reads webDiplomacy's page of a game's orders, as text. It also has what that shares with the site's API.

var (
	seasonHeading  = regexp.MustCompile(`^(Spring|Autumn), (\d{1,4}):?$`)
	anySeason      = regexp.MustCompile(`(?m)^\s*(Spring|Autumn), \d{1,4}:?\s*$`)
	anyPageOrder   = regexp.MustCompile(`(?m)^\W*(The (army|fleet) at|Build (army|fleet) at) `)
	pageOrderStart = regexp.MustCompile(`^(The (army|fleet|unit) at|Build|Destroy|Do not use) `)
	withinOrder    = regexp.MustCompile(`(army|fleet|unit) at `)
	pageOrder      = regexp.MustCompile(`^The (?:(a)rmy|(f)leet|unit) at (.+?) ` +
		`(hold|disband|(?:move|retreat|support hold) to (.+?)|(?:support move|convoy) to (.+?) from (.+?))( via convoy)?$`)
	pageAdjustment = regexp.MustCompile(`^(?:Build (?:(a)rmy|(f)leet)|Destroy the (?:unit|army|fleet)) at (.+)$`)
)

func isOrderHistory(text string) bool {
	return (strings.Contains(text, "Spring,") || strings.Contains(text, "Autumn,")) && anySeason.MatchString(text) && anyPageOrder.MatchString(text)
}

// webDiplomacyPhase takes the site's name for a stage.
func webDiplomacyPhase(year int, autumn bool, stage string) (p board.Phase, err error) {
	letter := map[string]string{"Diplomacy": "M", "Retreats": "R", "Builds": "B", "Unit-placement": "B"}[stage]
	season := "S"
	if autumn {
		season = "F"
	}
	if letter == "" || p.UnmarshalText(fmt.Appendf(nil, "%s%04d%s", season, year, letter)) != nil {
		return 0, valueError{stage, fmt.Errorf("%.40q is not a phase of that season", stage)}
	}
	return p, nil
}

// markAsWebDiplomacy leaves a hold and a disbanding unmarked, which the site calls failures when they are not.
func (o *Order) markAsWebDiplomacy(failed, dislodged bool) {
	if failed && o.Verb != Hold && o.Verb != Disband && o.Verb != Waive {
		o.Marks = append(o.Marks, "fail")
	}
	if dislodged {
		o.Marks = append(o.Marks, Dislodged)
	}
}

// finishWebDiplomacy puts the phases in order, and says which follow straight on.
// The page of orders does not name its game, so the Key is made from the first moves, which the API has too.
func (t *Text) finishWebDiplomacy() error {
	if len(t.Phases) == 0 {
		return errors.New("the game has no phases")
	}
	slices.SortStableFunc(t.Phases, func(a, b Phase) int { return cmp.Compare(a.Phase, b.Phase) })
	for i := range len(t.Phases) - 1 {
		p := &t.Phases[i]
		next := t.Phases[i+1].Phase
		if next == p.Phase {
			return fmt.Errorf("%s is there twice", next)
		}
		// Only retreats and builds are ever left out.
		moves := p.Phase + 1
		for moves.Stage() != board.Moves {
			moves++
		}
		if next <= moves {
			p.Next = next
		}
	}
	t.tidy()
	t.Key = fmt.Sprintf("webdiplomacy %.8x", sha256.Sum256(fmt.Append(nil, t.Phases[0].Orders)))
	return nil
}

func readOrderHistory(text string, given *board.Board) ([]Text, error) {
	lines := linesOf(text)
	read := func(n *names) (Text, error) {
		page := orderPage{names: n, phases: map[board.Phase]ByPower[Order]{}}
		for _, l := range lines {
			if err := page.add(strings.TrimLeft(l.text, "•*- ")); err != nil {
				return Text{}, l.mistake(err)
			}
		}
		return page.text(lines[len(lines)-1])
	}
	var t Text
	var err error
	if given == nil {
		t, err = onAnyBoard(read)
	} else {
		t, err = read(namesOf(given))
	}
	return []Text{t}, err
}

// orderPage is one that is being read, from the newest season to the oldest.
type orderPage struct {
	names  *names
	phases map[board.Phase]ByPower[Order]
	// These are the headings above the line.
	year   int
	autumn bool
	power  engine.Role
	phase  board.Phase
}

func (page *orderPage) add(text string) (err error) {
	heading := strings.TrimSuffix(text, ":")
	if found := seasonHeading.FindStringSubmatch(text); found != nil {
		page.year, _ = strconv.Atoi(found[2]) // It is all digits.
		page.autumn = found[1] == "Autumn"
		page.power = ""
		page.phase = 0
		return nil
	}
	switch {
	case pageOrderStart.MatchString(text), page.phase != 0 && withinOrder.MatchString(text):
		return page.addOrder(text)
	case page.year == 0:
	case slices.Contains([]string{"Diplomacy", "Retreats", "Unit-placement", "Builds"}, heading):
		page.phase, err = webDiplomacyPhase(page.year, page.autumn, heading)
	case heading != text || page.names.powers[spelling.Fold(text)] != nil:
		page.power, err = page.names.power(heading)
		page.phase = 0
	}
	return err
}

func (page *orderPage) addOrder(text string) error {
	if page.power == "" || page.phase == 0 {
		return errors.New("this order is not under a season, a country and a phase")
	}
	o, err := readPageOrder(text)
	if err != nil {
		return err
	}
	if err := page.names.settle(&o); err != nil {
		return err
	}
	if page.phases[page.phase] == nil {
		page.phases[page.phase] = ByPower[Order]{}
	}
	page.phases[page.phase][page.power] = append(page.phases[page.phase][page.power], o)
	return nil
}

func readPageOrder(text string) (o Order, err error) {
	bare, dislodged := strings.CutSuffix(text, " (dislodged)")
	bare, failed := strings.CutSuffix(bare, " (fail)")
	bare, whole := strings.CutSuffix(bare, ".")
	unit := pageOrder.FindStringSubmatch(bare)
	adjustment := pageAdjustment.FindStringSubmatch(bare)
	switch {
	case strings.HasPrefix(bare, "Do not use build order"):
		o.Verb = Waive
	case !whole || unit == nil && adjustment == nil:
		return o, fmt.Errorf("%.100q is not an order as webDiplomacy writes one", text)
	case adjustment != nil:
		o = Order{Verb: Disband, Kind: strings.ToUpper(adjustment[1] + adjustment[2]), At: adjustment[3]}
		if o.Kind != "" {
			o.Verb = Build
		}
	default:
		verb, _, _ := strings.Cut(unit[4], " ")
		verbs := map[string]Verb{"hold": Hold, "disband": Disband, "move": Move, "retreat": Move, "support": Support, "convoy": Convoy}
		o = Order{Verb: verbs[verb], Kind: strings.ToUpper(unit[1] + unit[2]), At: unit[3], To: unit[5] + unit[6], Aided: unit[7]}
		o.ByConvoy = o.Verb == Move && unit[8] != ""
		if o.Verb == Support && o.Aided == "" {
			o.Aided = o.To
			o.To = ""
		}
	}
	o.markAsWebDiplomacy(failed, dislodged)
	return o, nil
}

// text returns the game. The page gives no position, so it must reach back to the start, and have all of that.
func (page *orderPage) text(last line) (Text, error) {
	b := page.names.board
	t := Text{Game: Game{Source: WebDiplomacy, Board: page.names.saved}}
	for phase, orders := range page.phases {
		t.Phases = append(t.Phases, Phase{Phase: phase, Orders: orders, Played: true, Marked: true})
	}
	if err := t.finishWebDiplomacy(); err != nil {
		return Text{}, last.mistake(err)
	}
	first := t.Phases[0]
	if first.Phase != b.FirstPhase {
		return Text{}, last.mistake(fmt.Errorf("the orders go back only to %s, and a game on the board %s starts in %s", first.Phase, b.Title, b.FirstPhase))
	}
	for _, u := range b.Units {
		given := func(o Order) bool { return b.Place(o.At).Province() == u.At.Province() }
		if u.Power != b.Neutral && !slices.ContainsFunc(first.Orders[u.Power.Role()], given) {
			return Text{}, last.mistake(fmt.Errorf("%s has no order for %s in %s, so the page may be cut short", first.Phase, u.Power, u.At.Name()))
		}
	}
	return t, nil
}
