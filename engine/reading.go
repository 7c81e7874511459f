package engine

// Reading is a view's opinion of some typed lines.
type Reading struct {
	// Lines has one entry for each line given, in order.
	Lines []Line
	// Decides is true if the orders answer the role's decision point. Orders
	// that do not, such as standing orders, may come with an older key.
	Decides bool
	// Interim is true of deciding orders that are not those which the game is waiting for.
	Interim bool
	// Secret is true if an order, right or wrong, holds what others must not read.
	Secret bool
	// Lodges is true if the letter seems to seal a text. Its writer may think that an attached file is sealed too.
	Lodges bool
	// Moves is true if an order tells everyone of a move or ends a turn, so that a file beside it is plainly that move.
	Moves bool
	// Foreseen is true of free acts whose writer knows already what will come of them, and so need not wait for the answer.
	Foreseen bool
	// OutOfTurn is true if the role may not give these orders at present.
	OutOfTurn bool
	// Remarks are sentences about the orders as a whole, such as what they leave undone.
	Remarks []string
}

// Verdict says what a typed line is.
type Verdict int

// A line is Ignored unless it is an order or looks like an attempt at one. A
// Query asks the rules something, and is answered but never played.
const (
	Ignored Verdict = iota
	Accepted
	Wrong
	Query
)

// Line is one typed line and what was made of it.
type Line struct {
	Text    string
	Verdict Verdict
	// Note is an order or query as understood, or why a wrong one is wrong.
	Note string
	// Sealed is the end of the Text, if that is lodged under a seal. A file that it names is sealed with it.
	Sealed string `json:"-"`
	// Suggestion is a likely correction, if there is one.
	Suggestion string
}

// With returns the lines that got a verdict.
func (r Reading) With(v Verdict) []Line {
	var lines []Line
	for _, line := range r.Lines {
		if line.Verdict == v {
			lines = append(lines, line)
		}
	}
	return lines
}

// Orders returns, as typed, every line that was accepted or wrong.
func (r Reading) Orders() []string {
	var orders []string
	for _, line := range r.Lines {
		if line.Verdict == Accepted || line.Verdict == Wrong {
			orders = append(orders, line.Text)
		}
	}
	return orders
}
