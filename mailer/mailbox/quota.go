package mailbox

// Quota is how much a mailbox holds, and may hold.
type Quota struct {
	Bytes   Allowance `json:"bytes,omitzero"`
	Letters Allowance `json:"letters,omitzero"`
}

// Allowance is one limit of a Quota. It is zero if the server sets none.
type Allowance struct {
	Used  int64 `json:"used"`
	Limit int64 `json:"limit"`
}

// Percent is how much is used, rounded down.
func (a Allowance) Percent() int {
	if a.Limit <= 0 {
		return 0
	}
	return int(100 * float64(a.Used) / float64(a.Limit))
}

// Percent is that of the limit which is nearer.
func (q Quota) Percent() int { return max(q.Bytes.Percent(), q.Letters.Percent()) }
