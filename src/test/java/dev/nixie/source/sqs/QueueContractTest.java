package dev.nixie.source.sqs;

import dev.nixie.fixture.Jobs;
import dev.nixie.letter.Mask;
import dev.nixie.payload.PayloadRules;
import dev.nixie.profile.Profile;
import dev.nixie.settings.Setting;
import dev.nixie.source.Source;
import dev.nixie.source.SourceContract;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.extension.RegisterExtension;
import software.amazon.awssdk.services.sqs.model.Message;

class QueueContractTest extends SourceContract {
  @RegisterExtension final Jobs jobs = new Jobs();
  private final Profile profile = Profile.read(jobs.store.profile("ana"));
  private final SqsAccount account = new SqsAccount("aws", profile.connections().get("aws"));
  private final Setting mapping = profile.sources().getFirst().mapping();
  private final Source source =
      new QueueSource(
          account,
          QueueSpec.read(mapping, new PayloadRules(mapping.get("payload"), Map.of(), Mask.USUAL)));

  @AfterEach
  void disconnect() {
    account.close();
  }

  @Override
  protected Source source() {
    return source;
  }

  @Override
  protected String addDead(String payload) {
    return jobs.dead(payload);
  }

  @Override
  protected List<String> delivered() {
    return jobs.receive(jobs.origin, 30).stream().map(Message::body).toList();
  }

  @Override
  protected void failDelivered() {
    jobs.fail(jobs.origin);
  }

  @Override
  protected <T> T writing(Supplier<T> write) {
    return write.get();
  }
}
