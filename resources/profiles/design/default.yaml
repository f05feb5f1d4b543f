description: Any web page
viewports: [375x667, 1280x800]
rules: [overflow, clipping, target-size, focus, contrast]
target_size: 32
contrast: 4.5
