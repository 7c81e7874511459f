package history

import (
	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates"
)

//go:fix inline
type Teller = Replayer

//go:fix inline
type Room = FileLimit

//go:fix inline
func (r Replayer) Recount(role engine.Role, h *templates.History, limit FileLimit) error {
	return r.FillPage(role, h, limit)
}

//go:fix inline
func (r Replayer) Each(role engine.Role, visit func(templates.Past) error) error {
	return r.EachStep(role, visit)
}
