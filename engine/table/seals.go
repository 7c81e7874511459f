package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

const (
	// These are for a seat's seals that are not yet open.
	mostSeals, mostSealedBytes = 50, 128 << 10
	// mostOpened is how many items a letter can open singly, since each has a long proof.
	mostOpened = 200
)

// Seal is a text that has been lodged. Others know its name and digest, but not its length.
type Seal struct {
	Name   string        `json:"name"`
	Digest engine.Digest `json:"digest"`
	Lines  []string      `json:"lines,omitempty"`
	// Opened are the items that all have seen, counted from 1.
	Opened []int `json:"opened,omitempty"`
	// Joint is true if it waits for a Round.
	Joint  bool          `json:"joint,omitempty"`
	Pledge engine.Pledge `json:"pledge,omitzero"`
}

func (s Seal) name() string { return s.Name }

func (s Seal) known(own bool) Seal {
	known := Seal{Name: s.Name, Digest: s.Digest, Opened: s.Opened, Joint: s.Joint}
	if own {
		known.Lines = s.Lines
	}
	return known
}

// Item is one line of a text. It has no Number if it is the only one, or if the text is a move.
type Item struct {
	Number int    `json:"number,omitempty"`
	Text   string `json:"text"`
}

// Items are the seal's lines, for someone who may read them.
func (s Seal) Items() []Item { return s.items(nil) }

// items are some by their numbers, or all.
func (s Seal) items(numbers []int) (items []Item) {
	for i, line := range s.Lines {
		if numbers == nil && len(s.Lines) == 1 {
			return []Item{{Text: line}}
		} else if numbers == nil || slices.Contains(numbers, i+1) {
			items = append(items, Item{i + 1, line})
		}
	}
	return items
}

func (s *Seat) seal(name string) *Seal {
	return find(s.Seals, func(seal Seal) bool { return same(seal.Name, name) })
}

func (s *Seat) dropSeal(name string) {
	s.Seals = slices.DeleteFunc(s.Seals, func(seal Seal) bool { return same(seal.Name, name) })
}

func (p *play) seal(w *words) (string, error) {
	with, err := p.readCompany(w)
	switch name := w.all(); {
	case err != nil:
		return "", err
	case w.text == nil || name == "":
		return "", w.lacks("SEAL plan: any text. All are told the name, so keep the secret after the colon.")
	case with != nil:
		return p.lodgeJointly(Round{Name: name, With: with}, w.text)
	case p.round(name) != nil && slices.Contains(p.round(name).With, p.me.Role):
		r := p.round(name)
		return "", wrong("The name %s is that of seals which are to be opened together. To lodge yours, start with %s. For one of your own, use another name.", r.Name, p.Heading(*r, p.me.Role))
	case p.me.seal(name) != nil:
		return "", wrong("You have a seal called %s, which cannot be changed. Use another name, or put SCRAP %s on a line above.", name, name)
	default:
		return "SEAL " + name, p.lodge(Act{Deed: sealed}, Seal{Name: name}, w.text)
	}
}

// lodge replaces any seal of the same name. Empty lines are no items.
func (p *play) lodge(act Act, seal Seal, text []string) error {
	seal.Lines = slices.DeleteFunc(slices.Clone(text), func(line string) bool { return strings.TrimSpace(line) == "" })
	count := 1
	size := len(strings.Join(seal.Lines, "\n"))
	for _, other := range p.me.Seals {
		if !same(other.Name, seal.Name) {
			count = count + 1
			size = size + len(strings.Join(other.Lines, "\n"))
		}
	}
	switch err := checkName("seal", seal.Name); {
	case err != nil:
		return err
	case p.me.counter(seal.Name) != nil:
		return wrong("You have a hidden counter called %s, so the seal needs another name.", seal.Name)
	case len(seal.Lines) > engine.MostPledged:
		return wrong("A seal has up to %d lines.", engine.MostPledged)
	case count > mostSeals || size > mostSealedBytes:
		return wrong("A seat can have %d seals unopened, with %d KB of text. REVEAL or SCRAP one that you have finished with.", mostSeals, mostSealedBytes>>10)
	}
	seal.Pledge = p.pledge("seal", seal.Lines...)
	if !p.trial() {
		seal.Digest = seal.Pledge.Digest(seal.Lines)
	}
	p.me.dropSeal(seal.Name)
	p.me.Seals = append(p.me.Seals, seal)
	act.Name = seal.Name
	act.Digest = seal.Digest
	act.Glimpses = glimpse(Sight{Items: seal.Items()}, p.me.Role)
	p.tell(act)
	return nil
}

// findSeal takes the longest name of one of the player's own that comes next.
func (p *play) findSeal(w *words) *Seal {
	for n := min(longestName, len(w.rest)); n > 0; n-- {
		if seal := p.me.seal((&words{rest: w.rest[:n]}).String()); seal != nil {
			w.rest = w.rest[n:]
			return seal
		}
	}
	return nil
}

// readItems takes items by their numbers, or one by its first words. It returns nil for the whole.
func readItems(seal *Seal, w *words) (numbers []int, note string, err error) {
	if seal.Joint {
		return nil, "", wrong("The seal %s is opened with the others, once all have lodged theirs. SCRAP %s takes it back.", seal.Name, seal.Name)
	} else if w.empty() {
		return nil, seal.Name, nil
	}
	w.take("ITEM", "ITEMS", "LINE", "LINES")
	typed := w.String()
	numbers, ok := w.numbers(len(seal.Lines))
	for i, line := range seal.Lines {
		if !ok && key(typed) != "" && !spelling.IsNumber(typed) && strings.HasPrefix(key(line), key(typed)) {
			numbers = append(numbers, i+1)
		}
	}
	if !ok && len(numbers) != 1 {
		return nil, "", wrong("The seal %s has %s. Give their numbers, or words that just one of them starts with. HAND lists them.", seal.Name, spelling.Count(len(seal.Lines), "item"))
	}
	return numbers, fmt.Sprintf("%s ITEM %s", seal.Name, spelling.List(numbers, "and")), nil
}

// reveal is for any secret that can be named.
func (p *play) reveal(w *words) (string, error) {
	if p.me.counter(w.String()) != nil {
		return p.unhide([]string{w.all()})
	}
	if seal := p.findSeal(w); seal != nil {
		return p.open(seal, w)
	}
	rest := *w
	rest.take("ROLL", "ROLLS")
	_, numbered := rest.number()
	names := slices.Concat(named(p.me.Seals, Seal.name), named(p.me.Counters, Counter.name))
	switch list := new(*w).namesIn(names); {
	case numbered && len(p.me.Secrets) > 0:
		return p.prove(w)
	case fakeLabel.MatchString(w.peek()) && len(p.me.Stacks) > 0:
		return p.resolve(w)
	case len(list) > 1 && p.me.counter(list[0]) != nil:
		return p.unhide(list)
	case len(names) == 0:
		return "", wrong("You have no seal or hidden counter to reveal. For a card, write PLAY or PROVE.")
	}
	return "", unknown(w.String(), names, func(name string) string { return "REVEAL " + name },
		"You have no seal or hidden counter called %q. You have %s.", w.String(), spelling.List(names, "and"))
}

func (p *play) open(seal *Seal, w *words) (string, error) {
	numbers, note, err := readItems(seal, w)
	if err != nil {
		return "", err
	} else if p.opened+len(numbers) > mostOpened {
		return "", wrong("A letter can open %d items one by one.", mostOpened)
	}
	p.opened += len(numbers)
	act := Act{Deed: opened, Name: seal.Name, Digest: seal.Digest, Sight: Sight{Items: seal.items(numbers)}}
	for _, n := range numbers {
		if !p.trial() {
			p.dice.Open(seal.Pledge.Item(seal.Lines, n))
		}
	}
	// It stays even when every item has been opened, or its going would show that there are no more.
	seal.Opened = slices.Compact(slices.Sorted(slices.Values(slices.Concat(seal.Opened, numbers))))
	if numbers == nil {
		act.How = whole
		p.openWhole(p.me, *seal)
	}
	p.tell(act)
	return "REVEAL " + note, nil
}

func (p *play) openWhole(owner *Seat, seal Seal) {
	owner.dropSeal(seal.Name)
	if !p.trial() {
		p.dice.Open(seal.Pledge.Whole(seal.Lines))
	}
}

func (p *play) showSeal(w *words, roles []engine.Role) (string, error) {
	seal := p.findSeal(w)
	numbers, note, err := readItems(seal, w)
	items := seal.items(numbers)
	if err = cmp.Or(err, p.room(len(items))); err != nil {
		return "", err
	}
	p.moved += len(items)
	p.tell(Act{Deed: showedSeal, Name: seal.Name, Whom: roles, Glimpses: glimpse(Sight{Items: items}, append(slices.Clone(roles), p.me.Role)...)})
	return fmt.Sprintf("SHOW %s TO %s", note, engine.JoinRoles(roles)), nil
}

func (p *play) scrap(w *words) (string, error) {
	seal := p.me.seal(w.String())
	if seal == nil {
		return "", unknown(w.String(), named(p.me.Seals, Seal.name), func(name string) string { return "SCRAP " + name }, "You have no seal called %q.", w.String())
	}
	name := seal.Name
	p.me.dropSeal(name)
	p.Rounds = slices.DeleteFunc(p.Rounds, func(r Round) bool { return p.Lodgers(r) == nil })
	p.tell(Act{Deed: scrapped, Name: name})
	return "SCRAP " + name, nil
}
