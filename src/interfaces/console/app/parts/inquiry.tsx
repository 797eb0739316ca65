import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { t } from '../lib/language.js';
import { setQuery, usePlace, withQuery, type Query } from '../lib/router.js';
import { Form, valuesOf, type Values } from './forms.js';
import { Empty } from './states.js';

interface Props {
  /** Named fields, each of which starts from its value in the address. */
  readonly fields: ComponentChildren;
  /** By default "Filter". */
  readonly button?: string;
  /** What belongs to the answer and stands beside the button, such as its download. */
  readonly actions?: ComponentChildren;
  /** Parameters that have no field, and stay in the address. */
  readonly keep?: Query;
  /** The answer to what the address asks. It is made anew at each press, and so loads again. */
  readonly children: ComponentChildren;
}

/** A form that puts its question in the address. The answer is hidden while the fields ask something else. */
export function Inquiry(props: Props): JSX.Element {
  const asked = withQuery('', usePlace().query);
  const sent = useRef({ asked, visit: 0 });
  // After Back the fields start again from the address. After a press they stay, and so does the keyboard's focus.
  if (sent.current.asked !== asked) sent.current = { asked, visit: sent.current.visit + 1 };
  const ask = (values: Values): void => {
    const query = { ...props.keep, ...values };
    sent.current.asked = withQuery('', query);
    setQuery(query);
  };
  return <Visit key={sent.current.visit} {...props} onAsk={ask} />;
}

function Visit(props: Props & { onAsk: (values: Values) => void }): JSX.Element {
  const { fields, button = t('Filter', '筛选'), actions, children, onAsk } = props;
  const submit = useRef<HTMLButtonElement>(null);
  const answered = useRef('');
  const [presses, setPresses] = useState(0);
  const [edited, setEdited] = useState(false);
  const entered = (): string => JSON.stringify(submit.current?.form && valuesOf(submit.current.form));
  useLayoutEffect(() => void (answered.current = entered()), [presses]);
  // A field may hand its value on only when it has been drawn again.
  const compare = (): void => void setTimeout(() => setEdited(entered() !== answered.current));
  return (
    <>
      <Form
        class="inline card"
        onEdit={compare}
        onSubmit={(values) => (onAsk(values), setPresses(presses + 1), setEdited(false))}
      >
        {fields}
        <button ref={submit}>{button}</button>
        {!edited && actions}
      </Form>
      {edited && (
        <Empty>{t(`Press “${button}” to see the result.`, `条件已修改，请点击“${button}”查看结果。`)}</Empty>
      )}
      <div key={presses} class="answer" hidden={edited}>
        {children}
      </div>
    </>
  );
}
