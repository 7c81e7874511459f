package engine

// Cast is SampleRoles.
//
//go:fix inline
func (a About) Cast() []Role { return a.SampleRoles() }
