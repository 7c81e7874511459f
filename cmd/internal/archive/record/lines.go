package record

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"hash"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/induna/induna/engine"
)

// format rises with any change that an older program would misread. Every earlier one stays readable.
const format = 2

// MediaType and Extension are those of a record's file.
const (
	MediaType = "application/jsonl"
	Extension = ".jsonl"
)

type lineType string

const (
	gameType    lineType = "game"
	entryType   lineType = "entry"
	custodyType lineType = "custody"
	endType     lineType = "end"
)

type gameLine struct {
	Type      lineType        `json:"type"`
	Format    int             `json:"format"`
	View      View            `json:"view"`
	As        engine.Role     `json:"as,omitempty"`
	Club      string          `json:"club"`
	Name      string          `json:"name"`
	Rules     string          `json:"rules"`
	Version   int             `json:"version"`
	SetUpStep bool            `json:"set_up_step"`
	Handicap  engine.Handicap `json:"handicap,omitempty"`
	Options   engine.Options  `json:"options,omitzero"`
	Players   []Player        `json:"players"`
	Anonymous bool            `json:"anonymous,omitempty"`
	Scenario  string          `json:"scenario"`
}

type entryLine struct {
	Type lineType `json:"type"`
	// Seq hides the entry's own, so that none can be told from 0.
	Seq *int `json:"seq,omitempty"`
	Entry
}

type custodyLine struct {
	Type lineType `json:"type"`
	Custody
	Grey []engine.Press `json:"grey,omitempty"`
}

type endLine struct {
	Type    lineType `json:"type"`
	Entries int      `json:"entries"`
	engine.Status
	Seeds []engine.Digest `json:"seeds,omitempty"`
	// Checksum guards what the chain leaves free to change, such as names, against accident.
	Checksum engine.Digest `json:"checksum,omitzero"`
}

type line interface {
	gameLine | entryLine | custodyLine | endLine
}

// numbered is true of the views that have every entry with its number, and the seeds that prove them.
func (v View) numbered() bool { return v == Whole || v == Private }

// asWritten returns a status as the last line has it, where a game that waits for nobody has an empty list and not null.
func asWritten(s engine.Status) engine.Status {
	s.WaitingFor = append([]engine.Role{}, s.WaitingFor...)
	return s
}

func encode[L line](l L) []byte {
	var text bytes.Buffer
	out := json.NewEncoder(&text)
	out.SetEscapeHTML(false)
	_ = out.Encode(l) // These types always marshal.
	return text.Bytes()
}

// canonical is RFC 8785's form, which refuses a name that comes twice.
func canonical(text []byte) ([]byte, error) {
	value := jsontext.Value(bytes.Clone(text))
	err := value.Canonicalize()
	return value, err
}

// checksum sums a record's lines in their canonical form.
type checksum struct {
	hash.Hash
	placeholder placeholder
}

func newChecksum() checksum { return checksum{Hash: sha256.New(), placeholder: newPlaceholder()} }

// add sums a line. For each placeholder in it, fill writes a file's base64 to the checksum.
func (c checksum) add(text []byte, fill func(n int) error) {
	form, _ := canonical(text)                            // It was written here, or has been checked.
	_ = c.placeholder.splice(c, append(form, '\n'), fill) // A hash takes all that is written to it.
}

// close adds the last line, without its own checksum, and returns the sum.
func (c checksum) close(end endLine) engine.Digest {
	end.Checksum = engine.Digest{}
	c.add(encode(end), nil)
	return engine.Digest(c.Sum(nil))
}
