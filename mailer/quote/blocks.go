package quote

import (
	"slices"
	"strconv"
	"strings"

	"github.com/induna/induna/mailer/internal/prose"
)

// A campaign's orders are for a program that this package knows nothing of. They can be long, and any line of them may
// look like a signature or a quotation. So the lines between two marks are lifted out whole, before anything is
// cleaned or counted, and one line is left in their place. Whatever becomes of that line becomes of them.

// Marks tell where one kind of block starts and ends. Each function is given a line with no space round it.
type Marks struct {
	Opens, Closes func(line string) bool
	// Strict is true if a line that opens any block shows this one to have been left open.
	Strict bool
}

// Block is some lines that stood between marks, as their writer saw them. It is stored with held letters.
type Block struct {
	// Lines starts with the opening mark and, if the block was Closed, ends with the closing one.
	Lines  []string
	Closed bool
	// InSignature is true if it stood in or under a signature, and so may not have been meant.
	InSignature bool `json:",omitempty"`
}

// MostBlockBytes is the most that all the blocks of one text may hold.
const MostBlockBytes = 4 << 20

// blockLifter gathers the blocks of a page.
type blockLifter struct {
	marks  []Marks
	blocks []Block
	size   int
	// open has the marks of the last block while it goes on.
	open *Marks
}

// standIn starts the line that takes a block's place. Cleaning takes this control character out of anything that is typed.
const standIn = "Block\x02"

// Lift has the page set aside the lines between some marks.
func (pg *Page) Lift(marks []Marks) { pg.lifter.marks = marks }

func (b *blockLifter) opening(line string) *Marks {
	for i := range b.marks {
		if b.marks[i].Opens(line) {
			return &b.marks[i]
		}
	}
	return nil
}

// lift takes a line if it belongs to a block.
func (pg *Page) lift(raw string, m markup) bool {
	b := &pg.lifter
	if b.marks == nil {
		return false
	}
	line := strings.TrimSpace(prose.Clean(raw))
	quoted := m == asQuotation || hasMarker(line, openerPattern) || hasMarker(line, closerPattern)
	if quoted || b.open != nil && b.open.Strict && b.opening(line) != nil {
		b.open = nil
	}
	switch {
	case quoted:
		return false
	case b.open == nil:
		b.open = b.opening(line)
		if b.open == nil {
			return false
		}
		pg.lines = append(pg.lines, textLine{text: standIn + strconv.Itoa(len(b.blocks)), markup: m, blockquoted: m == asIndented})
		pg.lineRoom--
		b.blocks = append(b.blocks, Block{})
	case b.open.Closes(line):
		b.blocks[len(b.blocks)-1].Closed = true
		b.open = nil
	}
	pg.seen(line)
	// A mail program keeps an indent by making its spaces unbreakable.
	block := &b.blocks[len(b.blocks)-1]
	block.Lines = append(block.Lines, strings.ReplaceAll(raw, "\u00a0", " "))
	b.size += len(raw) + lineCost
	pg.full = b.size > MostBlockBytes || pg.lineRoom < 0
	return true
}

// lineCost is counted for each line of a block beyond its text, so that empty ones are not free.
const lineCost = 8

// takeBlocks replaces the lines that stand for blocks with the blocks themselves. Those that were quoted are dropped.
func (b *blockLifter) takeBlocks(typed *Typed) {
	if b.blocks == nil {
		return
	}
	take := func(lines []string, inSignature bool) []string {
		for i, line := range lines {
			number, isBlock := strings.CutPrefix(line, standIn)
			n, err := strconv.Atoi(number)
			if isBlock && err == nil {
				b.blocks[n].InSignature = inSignature
				typed.Blocks = append(typed.Blocks, b.blocks[n])
				lines[i] = ""
			}
		}
		return Paragraphs(lines)
	}
	typed.Lines = take(typed.Lines, false)
	for i := range typed.Omitted {
		omitted := &typed.Omitted[i]
		if omitted.Place == InSignature {
			omitted.Lines = take(omitted.Lines, true)
		}
		omitted.Lines = slices.DeleteFunc(omitted.Lines, func(line string) bool { return strings.Contains(line, standIn) })
	}
}
