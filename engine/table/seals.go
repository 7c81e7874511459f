package table

import (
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

// items returns the lines with some numbers or, given nil, all of them.
func (s Seal) items(numbers []int) (items []Item) {
	for i, line := range s.Lines {
		if numbers == nil && len(s.Lines) == 1 {
			return []Item{{Text: line}}
		} else if numbers == nil || slices.Contains(numbers, i+1) {
			items = append(items, Item{Number: i + 1, Text: line})
		}
	}
	return items
}

func (s *Seat) seal(name string) *Seal {
	return find(s.Seals, func(seal Seal) bool { return sameName(seal.Name, name) })
}

func (s *Seat) dropSeal(name string) {
	s.Seals = slices.DeleteFunc(s.Seals, func(seal Seal) bool { return sameName(seal.Name, name) })
}

// sealOrders carries out one letter's orders for sealed texts and bids.
type sealOrders struct {
	play *play
	me   *Seat
	// opened is counted against mostOpened.
	opened int
}

func (o *sealOrders) seal(w *words) (string, error) {
	with, err := o.readPartners(w)
	name := w.all()
	switch {
	case err != nil:
		return "", err
	case w.text == nil || name == "":
		return "", w.errUsage("SEAL plan: any text. All are told the name, so keep the secret after the colon.")
	case with != nil && o.play.isReferee(o.me.Role):
		return "", wrong("A referee has no part in seals that are opened together.")
	case with != nil:
		return o.lodgeJointly(Round{Name: name, With: with}, w.text)
	case o.play.round(name) != nil && slices.Contains(o.play.round(name).With, o.me.Role):
		r := o.play.round(name)
		return "", wrong("The name %s is that of seals which are to be opened together. To lodge yours, start with %s. For one of your own, use another name.",
			r.Name, o.play.Heading(*r, o.me.Role))
	case o.me.seal(name) != nil:
		return "", wrong("You have a seal called %s, which cannot be changed. Use another name, or put SCRAP %s on a line above.",
			name, name)
	}
	if err := o.lodge(Act{Deed: sealed}, Seal{Name: name}, w.text); err != nil {
		return "", err
	}
	return "SEAL " + name, nil
}

// lodge keeps a text under a seal, in place of any seal of the same name. Empty lines are dropped.
func (o *sealOrders) lodge(act Act, seal Seal, text []string) error {
	seal.Lines = slices.DeleteFunc(slices.Clone(text), func(line string) bool { return strings.TrimSpace(line) == "" })
	count := 1
	size := len(strings.Join(seal.Lines, "\n"))
	for _, other := range o.me.Seals {
		if !sameName(other.Name, seal.Name) {
			count++
			size += len(strings.Join(other.Lines, "\n"))
		}
	}
	switch err := checkName("seal", seal.Name); {
	case err != nil:
		return err
	case o.me.counter(seal.Name) != nil:
		return wrong("You have a hidden counter called %s, so the seal needs another name.", seal.Name)
	case len(seal.Lines) > engine.MostPledged:
		return wrong("A seal has up to %d lines.", engine.MostPledged)
	case count > mostSeals || size > mostSealedBytes:
		return wrong("A seat can have %d seals unopened, with %d KB of text. REVEAL or SCRAP one that you have finished with.",
			mostSeals, mostSealedBytes>>10)
	}
	seal.Pledge = o.play.pledge("seal", seal.Lines...)
	if !o.play.isDryRun() {
		seal.Digest = seal.Pledge.Digest(seal.Lines)
	}
	o.me.dropSeal(seal.Name)
	o.me.Seals = append(o.me.Seals, seal)
	act.Name = seal.Name
	act.Digest = seal.Digest
	act.Glimpses = glimpse(Sight{Items: seal.Items()}, o.me.Role)
	o.play.announce(act)
	return nil
}

// findSeal takes the longest name of one of the player's own that comes next.
func (o *sealOrders) findSeal(w *words) *Seal {
	for n := min(longestName, len(w.rest)); n > 0; n-- {
		if seal := o.me.seal((&words{rest: w.rest[:n]}).String()); seal != nil {
			w.rest = w.rest[n:]
			return seal
		}
	}
	return nil
}

// readItems takes items by their numbers, or one by its first words. It returns nil for the whole.
func readItems(seal *Seal, w *words) (numbers []int, note string, err error) {
	if seal.Joint {
		return nil, "", wrong("The seal %s is opened with the others, once all have lodged theirs. SCRAP %s takes it back.",
			seal.Name, seal.Name)
	} else if w.empty() {
		return nil, seal.Name, nil
	}
	w.take("ITEM", "ITEMS", "LINE", "LINES")
	typed := w.String()
	numbers, ok := w.numbers(len(seal.Lines))
	for i, line := range seal.Lines {
		if !ok && nameKey(typed) != "" && !spelling.IsNumber(typed) && strings.HasPrefix(nameKey(line), nameKey(typed)) {
			numbers = append(numbers, i+1)
		}
	}
	if !ok && len(numbers) != 1 {
		return nil, "", wrong("The seal %s has %s. Give their numbers, or words that just one of them starts with. HAND lists them.",
			seal.Name, spelling.Count(len(seal.Lines), "item"))
	}
	return numbers, fmt.Sprintf("%s ITEM %s", seal.Name, spelling.List(numbers, "and")), nil
}

func (o *sealOrders) open(seal *Seal, w *words) (string, error) {
	numbers, note, err := readItems(seal, w)
	if err != nil {
		return "", err
	} else if o.opened+len(numbers) > mostOpened {
		return "", wrong("A letter can open %d items one by one.", mostOpened)
	}
	o.opened += len(numbers)
	act := Act{Deed: opened, Name: seal.Name, Digest: seal.Digest, Sight: Sight{Items: seal.items(numbers)}}
	for _, n := range numbers {
		if !o.play.isDryRun() {
			o.play.dice.Open(seal.Pledge.Item(seal.Lines, n))
		}
	}
	// It stays even when every item has been opened, or its going would show that there are no more.
	seal.Opened = slices.Compact(slices.Sorted(slices.Values(slices.Concat(seal.Opened, numbers))))
	if numbers == nil {
		act.How = whole
		o.openWhole(o.me, *seal)
	}
	o.play.announce(act)
	return "REVEAL " + note, nil
}

func (o *sealOrders) openWhole(owner *Seat, seal Seal) {
	owner.dropSeal(seal.Name)
	if !o.play.isDryRun() {
		o.play.dice.Open(seal.Pledge.Whole(seal.Lines))
	}
}

func (o *sealOrders) showSeal(w *words, roles []engine.Role) (string, error) {
	seal := o.findSeal(w)
	numbers, note, err := readItems(seal, w)
	if err != nil {
		return "", err
	}
	items := seal.items(numbers)
	if err := o.play.checkMoveLimit(len(items)); err != nil {
		return "", err
	}
	o.play.moved += len(items)
	readers := append(slices.Clone(roles), o.me.Role)
	o.play.announce(Act{Deed: showedSeal, Name: seal.Name, Whom: roles, Glimpses: glimpse(Sight{Items: items}, readers...)})
	return fmt.Sprintf("SHOW %s TO %s", note, engine.JoinRoles(roles)), nil
}

func (o *sealOrders) scrap(w *words) (string, error) {
	seal := o.me.seal(w.String())
	if seal == nil {
		return "", errUnknownName(w.String(), namesOf(o.me.Seals, Seal.name), func(name string) string { return "SCRAP " + name },
			"You have no seal called %q.", w.String())
	}
	name := seal.Name
	o.me.dropSeal(name)
	o.play.Rounds = slices.DeleteFunc(o.play.Rounds, func(r Round) bool { return o.play.Lodgers(r) == nil })
	o.play.announce(Act{Deed: scrapped, Name: name})
	return "SCRAP " + name, nil
}
