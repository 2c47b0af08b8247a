"""The networks in use, as both protocols list them."""

from pyengine.engine import AsyncEngine


def describe_models(engine: AsyncEngine) -> list[dict[str, object]]:
    """A description of each loaded network, in KataGo's fields."""
    return [
        {
            "name": evaluator.header.name,
            "internalName": evaluator.header.name,
            "maxBatchSize": evaluator.max_batch_size,
            "usesHumanSLProfile": evaluator.header.takes_metadata,
            "version": evaluator.header.version,
            "usingFP16": str(evaluator.backend.info.precision == "fp16").lower(),
        }
        for evaluator in engine.evaluators
    ]
