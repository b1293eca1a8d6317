package manifest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	yamltree "go.yaml.in/yaml/v3"
)

// checkAliases refuses YAML that its aliases would expand past the limit. The
// converter limits how many values aliases may stand for, but not how long those are.
func checkAliases(text []byte) error {
	if !bytes.ContainsRune(text, '&') || !bytes.ContainsRune(text, '*') {
		return nil
	}
	for stream := yamltree.NewDecoder(bytes.NewReader(text)); ; {
		var root yamltree.Node
		switch err := stream.Decode(&root); {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return discreet(err)
		case expandedSize(&root, map[*yamltree.Node]int{}) > MaxDocument:
			return fmt.Errorf("its YAML aliases make it %w", errTooLarge)
		}
	}
}

// expandedSize returns the size of a node with its aliases written out, or a size just past the limit.
func expandedSize(node *yamltree.Node, anchors map[*yamltree.Node]int) int {
	if node.Kind == yamltree.AliasNode {
		return anchors[node.Alias] // an anchor comes before its aliases
	}
	size := len(node.Value) + 1
	for _, child := range node.Content {
		size = min(size+expandedSize(child, anchors), MaxDocument+1)
	}
	if node.Anchor != "" {
		anchors[node] = size
	}
	return size
}

// hasAnchor tells whether YAML defines an anchor, which later text may refer to. It is true of text that cannot be parsed.
func hasAnchor(text []byte) bool {
	if !bytes.ContainsRune(text, '&') {
		return false
	}
	var root yamltree.Node
	return yamltree.Unmarshal(text, &root) != nil || definesAnchor(&root)
}

func definesAnchor(node *yamltree.Node) bool {
	return node.Anchor != "" || slices.ContainsFunc(node.Content, definesAnchor)
}
