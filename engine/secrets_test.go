package engine

import (
	"fmt"
	"slices"
	"testing"
)

func pledged(lines int) (Pledge, []string, Proof) {
	text := make([]string, lines)
	for i := range text {
		text[i] = fmt.Sprint("line ", i+1)
	}
	c := newStepDice(testSeed(), 3, Digest{1})
	return c.Pledge("plan", text), text, Proof{Orders: c.orders, Secrets: c.secrets}
}

func TestEachLineOfAPledgeOpensAlone(t *testing.T) {
	for _, n := range []int{1, 2, 5, MostPledged} {
		p, text, then := pledged(n)
		for _, o := range []Opening{p.Whole(text), p.Item(text, 1), p.Item(text, n/2+1), p.Item(text, n)} {
			if err := o.Check(then); err != nil {
				t.Errorf("of %d lines: %v", n, err)
			}
			if o.Item > 0 && (len(o.Path) != treeHeight || o.Key == p.Key || len(o.Lines) != 1) {
				t.Errorf("item %d of %d gives more away: %+v", o.Item, n, o)
			}
		}
	}
}

// The expected value was worked out with Python's hmac module, from docs/reference/dice.md.
func TestPledgeVector(t *testing.T) {
	if _, _, then := pledged(3); then.Secrets[0].Digest.String() != "2541fca31b8e3b18b716c556fd08bab8085670cbfa719b471156ff938972d2d2" {
		t.Errorf("the digest is %s", then.Secrets[0].Digest)
	}
}

func TestAFalseOpeningIsCaught(t *testing.T) {
	p, text, then := pledged(5)
	c := newStepDice(testSeed(), 3, Digest{1})
	face := c.Secret("roll").Roll(1000)
	roll := c.Pledge("roll", nil)
	then.Secrets = append(then.Secrets, c.secrets...)
	if err := roll.Rolled(Throw{1000, []int{face}}).Check(then); err != nil {
		t.Fatal(err)
	}
	changed := func(o Opening, change func(*Opening)) Opening { o.Path = slices.Clone(o.Path); change(&o); return o }
	for name, o := range map[string]Opening{
		"another text":  p.Whole([]string{"line 1"}),
		"a line added":  p.Whole(append(slices.Clone(text), "")),
		"no text":       p.Whole(nil),
		"another line":  changed(p.Item(text, 2), func(o *Opening) { o.Lines = text[:1] }),
		"another place": changed(p.Item(text, 2), func(o *Opening) { o.Item = 1 }),
		"past the last": changed(p.Item(text, 2), func(o *Opening) { o.Item += MostPledged }),
		"a short path":  changed(p.Item(text, 2), func(o *Opening) { o.Path = o.Path[1:] }),
		"another label": changed(p.Whole(text), func(o *Opening) { o.Label = "other" }),
		"another face":  roll.Rolled(Throw{1000, []int{face%1000 + 1}}),
		"another key":   changed(roll.Rolled(Throw{1000, []int{face}}), func(o *Opening) { o.Key = p.Key }),
		"other orders":  changed(roll.Rolled(Throw{1, []int{1}}), func(o *Opening) { o.Orders = Digest{2} }),
		"dice and text": changed(roll.Rolled(Throw{1000, []int{face}}), func(o *Opening) { o.Lines = text }),
	} {
		if o.Check(then) == nil {
			t.Errorf("%s passed", name)
		}
	}
}
