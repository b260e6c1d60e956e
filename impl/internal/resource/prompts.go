package resource

import (
	"github.com/gophermcp/gopher-mcp/impl/internal/memory/lru"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
)

const maxPrompts = 1024

// prompts remembers the kind of prompt that each URL last gave, which says how secret its answer is.
func (l *Loader) prompts() *lru.Cache[string, proto.PromptKind] {
	l.promptsOnce.Do(func() { l.promptKinds = lru.New[string, proto.PromptKind](l.Memory.Notes, maxPrompts) })
	return l.promptKinds
}

func (l *Loader) notePrompt(target *proto.Target, head pipeline.Head) {
	kind := proto.OrdinaryPrompt
	if head.Sensitive {
		kind = proto.SensitivePrompt
	}
	const overhead = 256
	l.prompts().Put(target.URL, kind, overhead+len(target.URL))
}
