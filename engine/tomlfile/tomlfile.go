package tomlfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// File knows where each value stands, and gathers mistakes.
type File struct {
	text    []byte
	keys    []string
	offsets map[string]int
	faults  []lineFault
}

// Path names a value by its keys, and an item of a list by "#" and its index.
type Path []string

// id is the key of a path in offsets. Like the decoder, it ignores the letter case of settings, but not of names.
func (f *File) id(p Path) string {
	var id strings.Builder
	for _, key := range p {
		if lower := strings.ToLower(key); slices.Contains(f.keys, lower) {
			key = lower
		}
		id.WriteString(key + "\x00")
	}
	return id.String()
}

// Item is the path of one item in the list at p.
func (p Path) Item(i int) Path { return append(slices.Clip(p), "#"+strconv.Itoa(i)) }

// String is the path as a dotted key. For an item of a list, it names the list.
func (p Path) String() string {
	if len(p) > 0 && strings.HasPrefix(p[len(p)-1], "#") {
		p = p[:len(p)-1]
	}
	return strings.Join(p, ".")
}

type lineFault struct {
	line  int
	cause string
}

// Read decodes a file into a struct. Keys are the names of all its settings, in lower case,
// from which a correction is offered for one that is misspelt. Its error starts with a line number.
func Read[T any](file []byte, into *T, keys []string) (*File, error) {
	text, err := decodeText(file)
	if err != nil {
		return nil, err
	}
	f := &File{text: plainTypography(text), keys: keys, offsets: map[string]int{}}
	if err := toml.NewDecoder(bytes.NewReader(f.text)).DisallowUnknownFields().Decode(into); err != nil {
		return nil, f.explain(err, reflect.TypeFor[T]())
	}
	f.locate()
	return f, nil
}

// locate notes where every key and list item starts.
func (f *File) locate() {
	var parser unstable.Parser
	parser.Reset(f.text)
	var table Path
	for parser.NextExpression() {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			f.locateValue(f.locateKey(table, node), node.Value())
		} else {
			table = f.locateKey(nil, node)
		}
	}
}

func (f *File) locateKey(at Path, node *unstable.Node) Path {
	for keys := node.Key(); keys.Next(); {
		at = append(slices.Clip(at), string(keys.Node().Data))
		if !f.Has(at...) {
			f.offsets[f.id(at)] = int(keys.Node().Raw.Offset)
		}
	}
	return at
}

func (f *File) locateValue(at Path, value *unstable.Node) {
	children := value.Children()
	for i := 0; children.Next(); i++ {
		if child := children.Node(); child.Kind == unstable.KeyValue {
			f.locateValue(f.locateKey(at, child), child.Value())
		} else {
			f.offsets[f.id(at.Item(i))] = int(child.Raw.Offset)
		}
	}
}

// Has reports whether the file gives a value.
func (f *File) Has(at ...string) bool {
	_, ok := f.offsets[f.id(at)]
	return ok
}

// Fault notes a mistake at a value or, if that is missing, at what should hold it.
func (f *File) Fault(at Path, format string, args ...any) {
	for len(at) > 0 && !f.Has(at...) {
		at = at[:len(at)-1]
	}
	line := 1 + bytes.Count(f.text[:f.offsets[f.id(at)]], []byte("\n"))
	f.faults = append(f.faults, lineFault{line: line, cause: fmt.Sprintf(format, args...)})
}

// Require notes a value that is missing, and reports whether it is there.
func (f *File) Require(at ...string) bool {
	if !f.Has(at...) {
		f.Fault(at, "%s is missing", Path(at))
	}
	return f.Has(at...)
}

// Within notes a number that is missing or out of range.
func (f *File) Within(value, least, most int, at ...string) {
	if f.Require(at...) {
		f.Optional(value, least, most, at...)
	}
}

// Optional notes a number that is out of range.
func (f *File) Optional(value, least, most int, at ...string) {
	if f.Has(at...) && (value < least || value > most) {
		f.Fault(at, "%s must be from %d to %d, not %d", Path(at), least, most, value)
	}
}

// Err lists the mistakes by line, or is nil.
func (f *File) Err() error {
	slices.SortStableFunc(f.faults, func(a, b lineFault) int { return a.line - b.line })
	errs := make([]error, len(f.faults))
	for i, fault := range f.faults {
		errs[i] = fmt.Errorf("line %d: %s", fault.line, fault.cause)
	}
	return errors.Join(errs...)
}

// Offset is where in the file a value stands.
func (f *File) Offset(at Path) int { return f.offsets[f.id(at)] }

// Text is the file in UTF-8, as offsets count it.
func (f *File) Text() []byte { return f.text }

// InOrder lists a table's keys as the file has them.
func InOrder[T any](f *File, table map[string]T, at ...string) []string {
	offsets := map[string]int{}
	for name := range table {
		offsets[name] = f.Offset(append(slices.Clip(at), name))
	}
	return slices.SortedFunc(maps.Keys(table), func(a, b string) int { return cmp.Or(offsets[a]-offsets[b], cmp.Compare(a, b)) })
}
