package history

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy/board"
	"github.com/induna/induna/engine/spelling"
)

// names finds a board's places and powers as other programs spell them. It never guesses at a misspelling.
type names struct {
	board     *board.Board
	provinces map[string]*board.Place
	powers    map[string]*board.Power
	// saved is the board as a Game names it.
	saved string
}

// otherSpellings has, folded, the Judge's and webDiplomacy's for provinces of the built-in boards.
var otherSpellings = map[string]string{
	"skagerrack": "skagerrak", "heligolandbight": "helgolandbight", "gulfoflyons": "gulfoflyon", "tyrrheneansea": "tyrrheniansea",
	"atlantic": "atlanticsea", "charolais": "charlerois", "mediterraneansea": "mediterranean",
	"britanny": "brittany", "easternmediterannean": "easternmediterranean", "morroco": "morocco", //nolint:misspell // The source spells it so.
	"gol": "gulfoflyon", "nat": "northatlanticocean", "mid": "midatlanticocean", "nrg": "norwegiansea", "tyn": "tyrrheniansea",
}

// namesOfBuiltIns has the names of each, by its name.
var namesOfBuiltIns sync.Map

func builtInNames(name string) *names {
	known, _ := namesOfBuiltIns.LoadOrStore(name, sync.OnceValue(func() *names { return newNames(board.BuiltIn(name), name) }))
	return known.(func() *names)()
}

// namesOf returns those of any board.
func namesOf(b *board.Board) *names {
	if board.BuiltIn(b.Title) == b {
		return builtInNames(board.NameOf(b))
	}
	return newNames(b, string(b.Text()))
}

// NameOf is a board as a Game names it.
func NameOf(b *board.Board) string { return namesOf(b).saved }

func newNames(b *board.Board, saved string) *names {
	n := &names{board: b, saved: saved, provinces: map[string]*board.Place{}, powers: map[string]*board.Power{}}
	for _, p := range b.Provinces {
		for _, other := range p.OtherNames() {
			n.provinces[spelling.Fold(other)] = p
		}
	}
	for _, p := range b.Provinces {
		n.provinces[p.Code()] = p
		n.provinces[spelling.Fold(p.Name())] = p
	}
	for other, own := range otherSpellings {
		if n.provinces[other] == nil && n.provinces[own] != nil {
			n.provinces[other] = n.provinces[own]
		}
	}
	for _, p := range b.Powers {
		n.powers[spelling.Fold(p.String())] = p
		n.powers[spelling.Fold(string(p.Role()))] = p
	}
	if b.Neutral != nil {
		n.powers[spelling.Fold(string(b.Neutral.Role()))] = b.Neutral
	}
	return n
}

// place returns the code for a name such as "the North Sea", "Spain (south coast)" or "SPA/SC".
func (n *names) place(text string) (string, error) {
	name, coast, _ := strings.Cut(strings.Replace(text, "(", "/", 1), "/")
	p := n.provinces[spelling.Fold(name)]
	if p == nil {
		p = n.provinces[spelling.Fold(strings.TrimPrefix(name, "the "))]
	}
	if p == nil {
		return "", fmt.Errorf("the board %s has no province %.60q", n.board.Title, strings.TrimSpace(name))
	}
	coast = spelling.Fold(coast)
	if coast == "" || p.Coasts() == nil {
		return p.Code(), nil
	}
	for _, code := range []string{coast, coast[:1] + "c"} {
		if n.board.Place(p.Code()+"/"+code) != nil {
			return p.Code() + "/" + code, nil
		}
	}
	// To webDiplomacy, Bulgaria's east coast is its north one.
	if east := p.Code() + "/ec"; p.Name() == "Bulgaria" && coast[0] == 'n' && n.board.Place(east) != nil {
		return east, nil
	}
	return "", fmt.Errorf("%.60q is not a coast on the board %s", text, n.board.Title)
}

// unit returns one such as "F stp/nc", if it can stand there.
func (n *names) unit(kind, place string) (string, error) {
	code, err := n.place(place)
	if err != nil {
		return "", err
	}
	kinds := map[string]board.Kind{"A": board.Army, "F": board.Fleet}
	if at := n.board.Place(code); !at.Admits(kinds[kind]) {
		return "", fmt.Errorf("no %s can stand in %s", kinds[kind].Noun(), at.Name())
	}
	return kind + " " + code, nil
}

// centre returns the code of one.
func (n *names) centre(text string) (string, error) {
	code, err := n.place(text)
	if err != nil {
		return "", err
	}
	p := n.board.Place(code).Province()
	if !p.Centre() {
		return "", fmt.Errorf("%s is not a supply centre on the board %s", p.Name(), n.board.Title)
	}
	return p.Code(), nil
}

// chaosPower is how the Judge names the power of one centre: its letter, and the centre's code.
var chaosPower = regexp.MustCompile(`^\w-(\w{3})$`)

func (n *names) power(text string) (engine.Role, error) {
	p := n.powers[spelling.Fold(text)]
	if found := chaosPower.FindStringSubmatch(text); p == nil && found != nil {
		p = n.provinces[strings.ToLower(found[1])].Home()
	}
	if p == nil {
		return "", fmt.Errorf("the board %s has no power %.40q", n.board.Title, text)
	}
	return p.Role(), nil
}

// powerStarting returns the only power whose name starts with some letters.
func (n *names) powerStarting(start string) (role engine.Role, found bool) {
	for _, p := range n.board.Powers {
		if !strings.HasPrefix(spelling.Fold(p.String()), spelling.Fold(start)) {
			continue
		}
		if found {
			return "", false
		}
		role = p.Role()
		found = true
	}
	return role, found
}

// settle puts an order's places as their codes.
func (n *names) settle(o *Order) (err error) {
	for _, place := range []*string{&o.At, &o.Aided, &o.To} {
		if *place == "" {
			continue
		}
		*place, err = n.place(*place)
		if err != nil {
			return err
		}
	}
	return nil
}

// otherBoardNames has, folded, what the Judge and diplomacy/diplomacy call some of the built-in boards.
var otherBoardNames = map[string]string{
	"h32": "hundred", "standardfranceaustria": "france-austria", "standardgermanyitaly": "germany-italy", "standardfleetrome": "fleet-rome",
}

// OtherNameOf is what diplomacy/diplomacy calls a board.
func OtherNameOf(b *board.Board) string {
	name := NameOf(b)
	switch name {
	case "france-austria", "germany-italy", "fleet-rome":
		return "standard_" + strings.ReplaceAll(name, "-", "_")
	case "ancient-mediterranean":
		return "ancmed"
	case string(b.Text()):
		return b.Title
	}
	return name
}

// boardFor returns the names of the board that was given or, with none, of the built-in one that a source names.
func boardFor(named string, given *board.Board) (*names, error) {
	if given != nil {
		return namesOf(given), nil
	}
	b := board.BuiltIn(named)
	if other := otherBoardNames[spelling.Fold(named)]; other != "" {
		b = board.BuiltIn(other)
	}
	if b == nil {
		return nil, fmt.Errorf("the board %.40q is not built in, so give its file with --board; induna board convert makes one from the Judge's map", named)
	}
	return namesOf(b), nil
}

// onAnyBoard reads a text that names no board on each built-in one in turn, until one suits.
// If none does, the mistake is that of the board on which it got furthest.
func onAnyBoard(read func(*names) (Text, error)) (Text, error) {
	var furthest error
	for _, listed := range board.Listings() {
		text, err := read(builtInNames(listed.Name))
		if err == nil {
			text.Guessed = true
			return text, nil
		}
		if furthest == nil || lineOf(err) > lineOf(furthest) {
			furthest = err
		}
	}
	return Text{}, furthest
}
